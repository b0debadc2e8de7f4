// Kills a worker, resumes, and compares the result with an undisturbed run's.
import assert from 'node:assert/strict';
import { identify, isAlive } from '../../../src/process/identity.js';
import { isWindows } from '../../../src/process/platform.js';
import { preload } from '../../support/preload.js';
import { fault, objects, Project, until } from '../../support/project.js';

export type Kill = { boundary: number } | { ms: number };

export interface Trial {
  /** False if the run was over before the kill came. */
  killed: boolean;
  ms: number;
}

const ROLES = ['builder', 'critic', 'fixer', 'verifier'];

export async function trial(kill?: Kill): Promise<Trial> {
  const p = new Project();
  try {
    // The parent branch moves during the review, so that landing has a merge and a gate to be killed in.
    // The critic moves it, for which the sandbox is opened.
    const js =
      "if (!git('-C', repo, 'log', 'main').includes('Meanwhile')) git('-C', repo, 'update-ref', 'refs/heads/main', git('rev-parse', 'meanwhile').trim())";
    p.git('tag', 'meanwhile', p.commit({ 'other.txt': 'x' }, 'Meanwhile'));
    p.git('reset', '--quiet', '--soft', 'HEAD^');
    p.script({ critic: { js, ...objects(fault('A')) } });
    p.write('notes.txt', 'my edit\n');
    const args = p.runArgs('--test-cmd', 'git --version', '--tag', '--allow', '.git');

    const began = Date.now();
    const env = kill && 'boundary' in kill ? { KILL_AT_BOUNDARY: String(kill.boundary) } : {};
    const { child, done } = p.start(args, env, preload('journal-faults'));
    const timer = kill && 'ms' in kill ? setTimeout(() => child.kill('SIGKILL'), kill.ms) : undefined;
    const first = await done;
    const ms = Date.now() - began;
    clearTimeout(timer);
    const killed = first.code !== 0;
    assert.ok(!killed || child.signalCode === 'SIGKILL' || isWindows, first.output);

    const started = p.has(p.journal()) && p.read(p.journal()).includes('\n');
    const finished = started
      ? p
          .state()
          .calls.filter(({ endedAt, failure }) => endedAt && !failure)
          .map(({ role }) => role)
      : [];
    const agents = p.calls().map(({ pid }) => identify(pid));
    if (killed) await p.cli(0, started ? [...args, '--resume'] : args);

    assert.deepEqual(p.subjects(), ['Add a motto', 'Meanwhile', 'Start']);
    assert.deepEqual([p.read('motto.txt'), p.read('notes.txt')], ['slow\nsteady\n', 'my edit\n']);
    assert.equal(p.git('status', '--porcelain'), ' M notes.txt');
    assert.equal(p.git('branch', '--list', 'loop/*') + p.git('tag', '--list', 'motto*'), 'motto-approved');
    const { verdict, merged, loops, findings } = p.final();
    assert.deepEqual(
      [verdict, merged, loops, findings.map(({ status }) => status)],
      ['APPROVED', true, 1, ['resolved']],
    );
    for (const role of finished)
      assert.equal(p.calls(role).length, 1, `The ${role} had finished, and was called again.`);
    assert.ok(p.calls().length <= ROLES.length + 1, 'More than the one unfinished call was repeated.');
    await until(() => !agents.some(isAlive), 'no agent is left', 2);
    return { killed, ms };
  } catch (error) {
    throw new Error(`After the kill ${JSON.stringify(kill)}: ${String(error)}`, { cause: error });
  } finally {
    await p.dispose();
  }
}
