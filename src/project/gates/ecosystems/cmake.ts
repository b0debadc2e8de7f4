import type { Ecosystem } from '../check.js';

/** Not `build`, which some projects track. */
const FOLDER = 'cmake-build-gate';

export const cmake: Ecosystem = {
  manifest: /^CMakeLists\.txt$/,
  async checks({ read }) {
    const foundIn = 'CMakeLists.txt';
    const build = { name: 'build', line: `cmake -S . -B ${FOLDER} && cmake --build ${FOLDER} --config Debug`, foundIn };
    const hasTests = /enable_testing|include\s*\(\s*CTest/i.test((await read(foundIn)) ?? '');
    const test = `ctest --test-dir ${FOLDER} -C Debug --output-on-failure --output-junit junit.xml`;
    return hasTests ? [build, { name: 'test', line: test, foundIn }] : [build];
  },
};
