// A CI job, in the same terms for every forge.
import { quote } from 'shlex';
import type { Obstacle } from '../check.js';
import type { Purpose } from '../tools.js';

/** An obstacle for a step's commands, but for those that are known to do without. */
export interface Limit {
  obstacle: Obstacle;
  spares: readonly Purpose[];
}

export interface Step {
  title: string | undefined;
  script: string;
  folder: string;
  variables: Record<string, string>;
  limits: Limit[];
  /** A failure in any part of a pipeline fails the step. */
  pipefail?: boolean;
}

export interface Job {
  foundIn: string;
  steps: Step[];
  /** It brings tools of its own, so a program that is missing here is no mistake. */
  installsTools?: boolean;
}

/** What a forge runs on a pull request. It is not `isWhole` if a part is defined elsewhere, or cannot be read. */
export interface Pipeline {
  jobs: Job[];
  isWhole: boolean;
}

const WITHOUT_TESTS: Purpose[] = ['build', 'check'];

export const DEPLOYING: Limit = {
  obstacle: { type: 'publishes', why: 'deploys or publishes' },
  spares: [...WITHOUT_TESTS, 'test'],
};

export const onlyInCi = (why: string, spares: Purpose[] = []): Limit => ({
  obstacle: { type: 'ci-only', why },
  spares,
});

/** Stands for a part of CI whose steps are not known, so that the verdict names it. */
export const unknownJob = (foundIn: string, reference: string, why: string): Job => ({
  foundIn,
  steps: [
    {
      title: reference.replace(/@.*|.*\//g, ''),
      script: quote(reference),
      folder: '.',
      variables: {},
      limits: [onlyInCi(why)],
    },
  ],
});

export const needingService = (names: readonly string[]): Limit => ({
  obstacle: { type: 'service', why: `needs the service ${names.join(', ')}` },
  spares: WITHOUT_TESTS,
});

/** In the name of a step or an action that starts one. */
export const SERVICE_NAME =
  /postgres\w*|mysql|mariadb|mongo(db)?|redis|elasticsearch|opensearch|rabbitmq|kafka|localstack|minio|\bkind-action|minikube/i;

/** Secrets that only fetch packages, share caches or send reports. */
const OPTIONAL_SECRET =
  /^(github_token|gh_token|npm_token|node_auth_token|(codecov|coveralls|cc_test|turbo|nx_cloud|develocity|gradle_enterprise)_\w+)$/i;

/** A secret that a whole job is given is not taken for one that its linters and its build need. */
export function needingSecrets(names: readonly string[], givenTo: 'step' | 'job'): Limit[] {
  const needed = [...new Set(names)].filter((name) => !OPTIONAL_SECRET.test(name));
  const obstacle: Obstacle = { type: 'secret', why: `needs the secret ${needed.join(', ')}` };
  if (needed.length > 0) return [{ obstacle, spares: givenTo === 'job' ? WITHOUT_TESTS : [] }];
  const why = `needs the secret ${names[0] ?? ''}`;
  return names.length > 0 && givenTo === 'step'
    ? [{ obstacle: { type: 'secret', why }, spares: DEPLOYING.spares }]
    : [];
}

/** Jobs whose name says that they do not check the code. */
export function limitsByName(name: string): Limit[] {
  if (/(^|[^a-z])(deploy|publish|release|preview|pages)/i.test(name)) return [DEPLOYING];
  return /bench/i.test(name) ? [onlyInCi('is a benchmark')] : [];
}

/** Colours, caches and the choice of a toolchain are this machine's business. */
const MACHINE_VARIABLE =
  /COLOR|CACHE|VERSION|_VER$|IMAGE|OUTPUT_FORMAT|TELEMETRY|_HOME$|^(CI|TERM|OS|PATH|PYTHON|NODE|CC|CXX|GOPATH|BUNDLE_\w+|(FF|CI|GITLAB|PIP|UV|POETRY|CIBW|GIT|DOCKER|HOMEBREW|DOTNET)_\w+)$/i;

export const isMachineVariable = (name: string): boolean => MACHINE_VARIABLE.test(name) || !/^[A-Za-z_]\w*$/.test(name);
