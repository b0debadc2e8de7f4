// A builder has to do a developer's work, and to outlast a bad night. The built command line runs each real CLI.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { identify, isAlive } from '../../src/process/identity.js';
import { until } from '../support/project.js';
import { INSTALL_MS, toolEnvironment, toolFolders } from '../support/toolchains.js';
import { type Cli, CLIS } from './support/clis.js';
import { CUT_OFF } from './support/mock-model.js';
import { NODE, Workbench, writeFiles } from './support/workbench.js';

const DONE = { say: 'All done.' };
const APPROVING = `node -e "console.log(JSON.stringify({ verdict: 'APPROVE', findings: [] }))"`;

const SERVER = `const fs = require('fs');
const server = require('http').createServer((_, response) => response.end('served')).listen(0, '127.0.0.1', () => {
  fs.writeFileSync('server.pid', String(process.pid));
  fs.writeFileSync('server.port', String(server.address().port));
});`;
const CLIENT = `const fs = require('fs');
const call = () => fetch('http://127.0.0.1:' + fs.readFileSync('server.port')).then((reply) => reply.text()).then(console.log);
const wait = () => (fs.existsSync('server.port') ? call() : setTimeout(wait, 50));
wait();`;

const PROJECT = {
  '.gitignore': 'node_modules\n__pycache__\n',
  'package.json': '{ "private": true, "dependencies": { "question": "file:question.tgz" } }\n',
  'answer.test.js':
    "require('node:test')('answers', () => require('assert').equal(require('answer'), require('question')));\n",
  'test_sum.py': 'import unittest\nclass Sum(unittest.TestCase):\n  def test_sum(self): self.assertEqual(1 + 1, 2)\n',
  'go.mod': 'module sum\n\ngo 1.21\n',
  'sum_test.go':
    'package sum\n\nimport "testing"\n\nfunc TestSum(t *testing.T) {\n\tif 1+1 != 2 {\n\t\tt.Fail()\n\t}\n}\n',
  'old.txt': 'moved\n',
  'kept.txt': 'as it was\n',
  'server.js': SERVER,
  'client.js': CLIENT,
};

function building(cli: Cli): void {
  let bench: Workbench;
  beforeEach(async () => (bench = await new Workbench().open(cli)));
  afterEach(() => bench.close());

  async function expect(exitCode: number, ...args: string[]): Promise<string> {
    const result = await bench.adversarial(...args);
    assert.equal(result.exitCode, exitCode, result.all);
    return result.all;
  }
  const build = (exitCode: number) =>
    expect(exitCode, 'run', 'Do it', '--dev-cmd', cli.name, '--review-cmd', APPROVING, '--test-cmd', 'true', '--yes');
  const landed = (path: string) => bench.git('show', `main:${path}`);

  it('installs a package, runs tests in three languages, uses git, and calls a server that it leaves running', async function () {
    this.timeout(INSTALL_MS);
    const tools = [dirname(NODE), ...(await toolFolders('python')), ...(await toolFolders('go'))];
    bench.env.PATH = [bench.bin, ...tools, bench.env.PATH].join(delimiter);
    const { GOCACHE, GOTOOLCHAIN, GOPROXY } = await toolEnvironment();
    Object.assign(bench.env, { GOCACHE, GOTOOLCHAIN, GOPROXY, npm_config_offline: 'true' });
    for (const name of ['question', 'answer']) {
      const manifest = JSON.stringify({ name, version: '1.0.0' });
      writeFiles(bench.root, { 'package/package.json': manifest, 'package/index.js': 'module.exports = 42;' });
      await execa('tar', ['-czf', join(bench.project, `${name}.tgz`), 'package'], { cwd: bench.root });
    }
    const asUser = { cwd: bench.project, env: bench.env, extendEnv: false };
    writeFiles(bench.project, PROJECT);
    await execa('npm', ['install', '--no-audit', '--no-fund'], asUser);
    bench.commit();
    // With an empty cache, Go would take longer than an agent waits for a command.
    await execa('go', ['test', './...'], asUser);

    const jobs = {
      npm: 'npm install --no-audit --no-fund ./answer.tgz',
      node: 'node --test answer.test.js',
      python: 'python3 -m unittest test_sum',
      go: 'go test ./...',
      git: 'git mv old.txt new.txt && echo spoilt > kept.txt && git checkout -- kept.txt',
    };
    bench.model.script(
      ...Object.entries(jobs).map(([name, line]) => cli.shell(`${line} && echo ${name} >> done.txt`)),
      cli.background?.('node server.js') ?? cli.shell('node server.js > /dev/null 2>&1 &'),
      cli.shell('node client.js >> done.txt'),
      DONE,
    );
    await build(0);
    assert.deepEqual(
      landed('done.txt').split('\n'),
      [...Object.keys(jobs), 'served'],
      bench.model.lastRequest.slice(-9000),
    );
    assert.deepEqual([landed('new.txt'), landed('kept.txt')], ['moved', 'as it was']);
    for (const path of ['old.txt', 'node_modules/answer']) assert.equal(existsSync(join(bench.project, path)), false);
    const server = Number(readFileSync(join(bench.project, 'server.pid'), 'utf8'));
    await until(() => !isAlive(identify(server)), 'the server has ended');
  });

  const FIRST_HALF = cli.shell('echo first-half > first.txt');
  const SECOND_HALF = cli.shell('cp first.txt second.txt');
  function assertWentOn(): void {
    assert.deepEqual([landed('first.txt'), landed('second.txt')], ['first-half', 'first-half']);
    assert.match(bench.model.lastRequest, /echo first-half/, 'the conversation goes on');
  }

  it('goes on with its edits when the connection breaks in mid-reply', async () => {
    bench.model.script(FIRST_HALF, CUT_OFF, SECOND_HALF, DONE);
    await build(0);
    assertWentOn();
  });

  it('goes on with its edits after a usage limit', async () => {
    bench.model.script(FIRST_HALF, cli.limit());
    assert.match(await build(3), /The builder has no quota left \(resets /);
    bench.model.script(SECOND_HALF, DONE);
    await expect(0, 'resume');
    assertWentOn();
  });
}

for (const cli of CLIS) describe(`the real ${cli.name} as a builder`, () => building(cli));
