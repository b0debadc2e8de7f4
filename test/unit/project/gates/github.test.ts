import assert from 'node:assert/strict';
import { createServer } from 'node:net';
import * as z from 'zod';
import { gatesOf, installedPrograms, job, scripts, skippedOf, workflow } from './support.js';

const NODE = scripts({
  test: 'node --test',
  lint: 'eslint .',
  build: 'tsc',
  e2e: 'playwright test',
  ship: 'npm publish',
});
const TESTED = scripts({ test: 'node --test', docs: 'node docs.js' });

describe('the gates of a GitHub workflow', () => {
  const install = installedPrograms();

  it('leaves out installs and chatter, and knows what needs the build', async () => {
    const steps = [
      { uses: 'actions/checkout@v4' },
      'node --version\nnpm ci\nnpm run lint',
      'npm run build && npm test',
    ];
    assert.deepEqual(await gatesOf({ ...NODE, ...workflow({ ci: job(steps) }) }), [
      'lint: npm run lint',
      'build: npm run build',
      'test: npm test (after build)',
    ]);
  });

  it('takes only what runs for a pull request and must pass', async () => {
    const runs = async (on: unknown, step = {}, rest = {}) => {
      const files = { ...TESTED, ...workflow({ ci: job([{ run: 'npm run docs', ...step }], rest) }, { on }) };
      return (await gatesOf(files)).includes('docs: npm run docs');
    };
    for (const on of ['pull_request', ['push'], { pull_request: null }, { push: { branches: ['**'] } }])
      assert.ok(await runs(on), JSON.stringify(on));
    const others = [
      { push: { tags: ['v*'] } },
      { push: { branches: ['main'] } },
      { pull_request: { types: ['closed'] } },
    ];
    for (const on of [...others, 'pull_request_target', 'schedule']) assert.ok(!(await runs(on)), JSON.stringify(on));
    for (const condition of ['always()', "github.repository == 'a/b'", "needs.changes.outputs.docs == 'true'"])
      assert.ok(await runs('pull_request', { if: condition }), condition);
    for (const condition of [
      'failure()',
      "${{ github.ref == 'refs/heads/main' }}",
      "github.event_name != 'pull_request'",
    ])
      assert.ok(
        !(await runs('pull_request', { if: condition })) && !(await runs('pull_request', {}, { if: condition })),
        condition,
      );
    assert.ok(!(await runs('pull_request', { 'continue-on-error': true })));
    assert.ok(!(await runs('pull_request', { run: 'npm run docs || true' })));
  });

  it('runs a matrix once for all versions, and once for each piece of work', async () => {
    const matrix = { node: [20, 22, 'nightly'], part: ['web', 'api', 'old'], exclude: [{ part: 'old' }] };
    const steps = [
      { run: 'npm test -- --env ${{ matrix.node }}', 'working-directory': '${{ matrix.part }}' },
      { run: 'npm run docs', if: 'matrix.node == 22' },
    ];
    assert.deepEqual(await gatesOf(workflow({ ci: job(steps, { strategy: { matrix } }) })), [
      'test: cd ./web && npm test -- --env 20',
      'docs: npm run docs',
      'test:api: cd ./api && npm test -- --env 20',
    ]);
  });

  it('names a workflow that it cannot read', async () => {
    const files = { ...TESTED, '.github/workflows/bad.yml': 'jobs: [', '.github/workflows/off.yml': '# on: push' };
    assert.deepEqual([await gatesOf(files), await skippedOf(files)], [['test: npm test'], ['bad.yml cannot be read']]);
  });

  it('keeps the variables that matter, and a script that cannot be taken apart', async () => {
    const env = { TZ: 'Asia/Tokyo', FORCE_COLOR: 1, NOTE: 'a b' };
    const steps = ['echo "MODE=strict" >> $GITHUB_ENV', 'npm ci\nfor f in *.js; do node --check "$f"; done'];
    assert.deepEqual(
      await gatesOf(workflow({ ci: job([{ run: steps[0] }, { name: 'Check syntax', run: steps[1] }]) }, { env })),
      [`check-syntax: TZ=Asia/Tokyo NOTE='a b' MODE=strict bash -ec 'for f in *.js; do node --check "$f"; done'`],
    );
  });

  it("puts the worktree in place of CI's workspace", async () => {
    const step = {
      run: 'npm test -- ${{ github.workspace }}/a --root=$GITHUB_WORKSPACE/b',
      'working-directory': 'web',
    };
    assert.deepEqual(await gatesOf(workflow({ ci: job([step]) })), [
      'test: cd ./web && npm test -- ../a --root=$PWD/../b',
    ]);
  });

  it('prepares files before the check that may need them', async () => {
    const files = { ...TESTED, ...workflow({ ci: job(['cp .env.example .env', 'npm test']) }) };
    assert.deepEqual(await gatesOf(files), ['test: cp .env.example .env && npm test']);
  });

  it("never changes the user's own settings", async () => {
    const steps = [
      'echo "registry=x" > ~/.npmrc',
      'git config --global user.name CI',
      'if true; then cp a "$HOME/a"; node b.js; fi',
    ];
    const files = { ...TESTED, ...workflow({ ci: job([...steps, 'npm test']) }) };
    assert.deepEqual(await gatesOf(files), ['test: npm test']);
    assert.match((await skippedOf(files)).join(), /changes files outside the project/);
  });

  it('follows reusable workflows and composite actions of the repository, and names those of others', async () => {
    const inputs = { task: { default: 'docs' } };
    const files = {
      ...TESTED,
      ...workflow({
        own: { uses: './.github/workflows/shared.yml', with: { task: 'spell' } },
        far: { uses: 'a/b/.github/workflows/far.yml@v1' },
      }),
      '.github/workflows/shared.yml': JSON.stringify({
        on: { workflow_call: { inputs } },
        jobs: { it: job(['npm run ${{ inputs.task }}', { uses: './.github/actions/check' }]) },
      }),
      '.github/actions/check/action.yml': JSON.stringify({
        inputs,
        runs: { steps: [{ run: 'npm run ${{ inputs.task }}', shell: 'bash' }] },
      }),
    };
    assert.deepEqual(await gatesOf(files), ['spell: npm run spell', 'docs: npm run docs', 'test: npm test']);
    assert.deepEqual(await skippedOf(files), ['far.yml is defined in another repository']);
  });

  it('runs the tool of a well-known action, and waits for Accept if that is not installed', async () => {
    const steps = [
      'go test ./...',
      { uses: 'golangci/golangci-lint-action@v6', with: { args: '--fast' } },
      { uses: 'some/scanner@v1' },
    ];
    const files = { 'go.mod': '', ...workflow({ ci: job(steps) }) };
    install('go');
    assert.deepEqual(await skippedOf(files), [
      '!golangci-lint needs golangci-lint, which is not installed',
      'scanner is an action that only CI can run',
    ]);
    install('go', 'golangci-lint');
    assert.deepEqual(await gatesOf(files), ['test: go test ./...', 'golangci-lint: golangci-lint run --fast']);
  });

  it('never runs what deploys, publishes or needs a secret, however it is reached', async () => {
    const steps = [
      'npm test',
      'npm run ship',
      './scripts/finish.sh',
      { name: 'Deploy the preview', run: 'node tools/go.js' },
      { run: 'npm run e2e', env: { KEY: '${{ secrets.API_KEY }}' } },
    ];
    const files = {
      ...NODE,
      'scripts/finish.sh': 'if true; then git push origin main; fi',
      ...workflow({ ci: job(steps), site: job(['npm run build', 'npm run sync'], { environment: 'preview' }) }),
    };
    assert.deepEqual(await gatesOf(files), ['test: npm test', 'build: npm run build', 'lint: npm run lint']);
    assert.deepEqual(await skippedOf(files), [
      'ship deploys or publishes',
      'finish deploys or publishes',
      'go deploys or publishes',
      'e2e needs the secret API_KEY',
      'sync deploys or publishes',
    ]);
  });

  it('runs tests that need a service only if it is here, and waits for Accept if they are the only ones', async () => {
    const server = createServer();
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const { port } = z.object({ port: z.number() }).parse(server.address());
    const rest = { services: { postgres: { ports: [`${port}:5432`] } }, env: { DATABASE_URL: 'postgres://ci' } };
    const files = { ...NODE, ...workflow({ ci: job(['npm run lint', 'npm test'], rest) }) };
    const whileHere = await gatesOf(files).finally(() => new Promise((resolve) => server.close(resolve)));
    assert.ok(whileHere.includes('test: npm test'));
    assert.deepEqual(await gatesOf(files), ['build: npm run build', 'lint: npm run lint']);
    assert.deepEqual(await skippedOf(files), ['!test needs the service postgres']);
    assert.deepEqual(await skippedOf(files, [{ name: 'test', line: 'npm test', source: 'flag' }]), []);
  });
});
