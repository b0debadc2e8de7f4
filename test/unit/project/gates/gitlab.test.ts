import assert from 'node:assert/strict';
import { gatesOf, installedPrograms, scripts, skippedOf } from './support.js';

const FILES = {
  ...scripts({ test: 'jest', lint: 'eslint .' }),
  '.gitlab-ci.yml': `
include: [{ local: /ci/shared.yml }, { template: Jobs/SAST.gitlab-ci.yml }]
variables: { MODE: strict, npm_config_cache: $CI_PROJECT_DIR/.npm }
default: { before_script: [npm ci] }
unit: { extends: .requests, script: [npm test] }
style:
  script: [!reference [.style, script], cd web, npm run spell]
parts:
  parallel: { matrix: [{ PART: [a, b] }] }
  script: npm run verify-$PART
nightly: { rules: [{ if: '$CI_PIPELINE_SOURCE == "schedule"' }], script: [npm run slow] }
main: { only: [main], script: [npm run main] }
tagged: { rules: [{ if: '$CI_COMMIT_TAG =~ /^v/' }], script: [npm run tagged] }
optional: { allow_failure: true, script: [npm run optional] }
by-hand: { when: manual, script: [npm run hand] }
database: { services: ['postgres:16'], script: [npm run test:db] }
report: { script: ['node report.js --key $REPORT_TOKEN'] }
review: { environment: review, script: [./up.sh] }
`,
  'ci/shared.yml': `
.requests: { rules: [{ if: '$CI_PIPELINE_SOURCE == "merge_request_event" && $MODE != "lax"' }] }
.style: { script: [npm run lint] }
`,
};

describe('the gates of a GitLab pipeline', () => {
  installedPrograms();

  it('takes the jobs of a merge request, with what they include, extend and refer to', async () =>
    assert.deepEqual(await gatesOf(FILES), [
      'test: MODE=strict npm test',
      'lint: MODE=strict npm run lint',
      'spell: cd ./web && MODE=strict npm run spell',
      'verify-a: MODE=strict PART=a npm run verify-a',
      'verify-b: MODE=strict PART=b npm run verify-b',
    ]));

  it('names those that need a service or a secret, or deploy', async () =>
    assert.deepEqual(await skippedOf(FILES), [
      'test:db needs the service postgres:16',
      'report needs the secret REPORT_TOKEN',
      'up deploys or publishes',
      'sast.gitlab-ci.yml is not in this repository, or cannot be read',
    ]));
});
