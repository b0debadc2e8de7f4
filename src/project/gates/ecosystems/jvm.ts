import type { Ecosystem } from '../check.js';

/** `verify` and `check` compile, test, and run the style checks that the build sets up. */
export const maven: Ecosystem = {
  manifest: /^pom\.xml$/,
  checks: ({ names }) => [
    { name: 'test', line: `${names.includes('mvnw') ? 'sh mvnw' : 'mvn'} --batch-mode verify`, foundIn: 'pom.xml' },
  ],
};

const GRADLE = /^(build|settings)\.gradle(\.kts)?$/;

export const gradle: Ecosystem = {
  manifest: GRADLE,
  checks: ({ names }) => [
    {
      name: 'test',
      line: `${names.includes('gradlew') ? 'sh gradlew' : 'gradle'} --no-daemon check`,
      foundIn: names.find((name) => GRADLE.test(name)) ?? '',
    },
  ],
};
