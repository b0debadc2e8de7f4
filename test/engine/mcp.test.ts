import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import * as z from 'zod';
import { reportSchema } from '../../src/mcp/report.js';
import { outcomeOf } from '../../src/model/life.js';
import { exists } from '../../src/process/platforms/signals.js';
import { approves, CLI, fault, objects, Project, SPEC, until } from '../support/project.js';

describe('adversarial mcp', () => {
  let project: Project;
  let client: Client;

  async function connect(more: Record<string, string> = {}, cwd = project.repo): Promise<void> {
    const seats = { ACL_DEV_CMD: project.agent('dev'), ACL_REVIEW_CMD: project.agent('review') };
    const env = z
      .record(z.string(), z.string())
      .parse(JSON.parse(JSON.stringify({ ...project.env, ...seats, ...more })));
    client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], cwd, env }));
  }

  async function call(name: string, args: Record<string, unknown> = {}, options?: RequestOptions) {
    const result = await client.callTool({ name, arguments: args }, undefined, { timeout: 110_000, ...options });
    assert.ok(!result.isError, JSON.stringify(result.content));
    return reportSchema.parse(result.structuredContent);
  }

  async function refusal(name: string, args: Record<string, unknown>): Promise<string> {
    const result = await client.callTool({ name, arguments: args });
    assert.equal(result.isError, true);
    return JSON.stringify(result.content);
  }

  const WAIT = { waitSeconds: 100 };
  const LOOP = { spec: SPEC, feature: 'motto' };

  beforeEach(async () => {
    project = new Project();
    await connect();
  });
  afterEach(async () => {
    await client.close();
    await project.dispose();
  });

  it('has no tool that lands, answers or dismisses', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name }) => name),
      ['review', 'run_loop', 'get_run', 'list_runs', 'stop_run'],
    );
  });

  it('reviews uncommitted work, with progress, and returns its findings without secrets', async () => {
    const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    project.write('motto.txt', 'slow\n');
    project.script({ critic: { ...objects(fault('A1', { evidence: `It holds ${token}` })), until: 'told' } });
    const messages: string[] = [];
    const onprogress = ({ message = '' }: { message?: string }) => {
      messages.push(message);
      if (message.includes(': review')) project.release('told');
    };
    const { verdict, findings, reports } = await call('review', WAIT, { onprogress });
    assert.deepEqual(
      [verdict, findings.map(({ id, file, status }) => [id, file, status])],
      ['REJECT', [['A1', 'motto.txt', 'open']]],
    );
    assert.ok(messages.includes('review/1: review, round 0, 0 open findings'), messages.join('\n'));
    assert.ok(!JSON.stringify(findings).includes(token));
    assert.ok(project.has(`${reports}/final.json`));
  });

  it('leaves an approved change for the user, whatever the configuration says', async () => {
    project.write('../home/.config/adversarial/config.yaml', 'no-merge: false\npush: true\n');
    const { id, status, branch, next } = await call('run_loop', { ...LOOP, ...WAIT });
    assert.deepEqual(
      [status, project.files(), project.files(branch)],
      ['ready', ['notes.txt'], ['motto.txt', 'notes.txt']],
    );
    assert.match(next, /adversarial accept motto\/1/);
    await project.cli(0, ['accept', id]);
    assert.ok(project.files().includes('motto.txt'));
  });

  it('lets a run outlive the call and the client', async () => {
    project.script({ critic: { ...approves, until: 'go' } });
    const { id, status } = await call('run_loop', { ...LOOP, waitSeconds: 0 });
    assert.equal(status, 'running');
    await assert.rejects(call('get_run', { id, ...WAIT }, { timeout: 200 }), /timed out/);
    await client.close();
    await connect();
    project.release('go');
    assert.equal((await call('get_run', { id, ...WAIT })).verdict, 'APPROVED');
    assert.match(
      JSON.stringify((await client.callTool({ name: 'list_runs', arguments: {} })).structuredContent),
      /"motto\/1".*"ready"/,
    );
  });

  it('stops a run and its agent', async () => {
    project.script({ builder: { until: 'never' } });
    const { id } = await call('run_loop', { ...LOOP, waitSeconds: 0 });
    await until(() => project.calls('builder').length > 0, 'the builder works');
    assert.equal((await call('stop_run', { id })).status, 'stopped');
    await until(() => project.calls().every(({ pid }) => !exists(pid)), 'the builder has ended');
    assert.equal((await call('stop_run', { id })).status, 'stopped');
  });

  it('leaves a question to the user, even one who has set yes', async () => {
    project.write('../home/.config/adversarial/config.yaml', 'yes: true\n');
    project.commit({ '.adversarial/config.yaml': 'test-cmd: node --version\n' });
    const { id, questions } = await call('run_loop', { ...LOOP, ...WAIT });
    assert.match(questions.join(), /node --version/);
    await until(() => outcomeOf(project.state(id))?.verdict === 'PAUSED', 'the run pauses');
  });

  it('refuses by name, before any agent is called', async () => {
    assert.match(await refusal('review', {}), /nothing to review/);
    assert.match(await refusal('review', { reviewCmd: 'other' }), /reviewCmd/);
    assert.match(await refusal('review', { file: '../motto.md' }), /outside the repository/);
    assert.match(await refusal('review', { lenses: ['../motto.md'] }), /lenses/);
    assert.match(await refusal('run_loop', { ...LOOP, workdir: project.home }), /not in a git repository/);
    assert.match(await refusal('get_run', { id: '../x/1' }), /no run/);
    assert.match(await refusal('stop_run', { id: 'motto/9' }), /no run/);
    await client.close();
    await connect({ ADVERSARIAL_ROLE: 'critic' });
    assert.match(await refusal('run_loop', LOOP), /inside a run/);
    assert.deepEqual(project.calls(), []);
  });

  it('knows a seated agent that passes no variables on, by its folder', async () => {
    project.script({ builder: { write: { 'motto.txt': 'slow' }, until: 'go' } });
    const { done } = project.start(project.runArgs());
    await until(() => project.calls().length > 0, 'the builder works');
    await client.close();
    await connect({}, project.calls()[0]?.cwd);
    assert.match(await refusal('run_loop', { ...LOOP, workdir: project.repo }), /inside a run/);
    project.release('go');
    assert.equal((await done).code, 0);
  });

  it('says that a client may have kept a key back, when an agent cannot start', async () => {
    await client.close();
    await connect({ ACL_REVIEW_CMD: 'no-such-agent' });
    assert.match(await refusal('run_loop', LOOP), /no-such-agent.*env_vars/);
  });

  it('declares no dialect in its schemas, since some clients refuse draft-07', async () => {
    const tools = JSON.stringify(await client.listTools());
    assert.deepEqual([tools.includes('outputSchema'), tools.includes('$schema')], [true, false]);
  });

  it('exits when its input ends', async () => {
    const { child } = project.start(['mcp']);
    assert.deepEqual(await once(child, 'close'), [0, null]);
  });
});
