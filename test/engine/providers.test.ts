import assert from 'node:assert/strict';
import { waitingUntilOf } from '../../src/model/life.js';
import { approves, CLI, until, withProject, type Project, type Turn } from '../support/project.js';

const builds: Turn = { write: { 'motto.txt': 'slow' } };
const failing = (message: string): Turn => ({ activity: [message], exit: 1 });

function registry(p: Project, results: object, more = ''): string[] {
  p.write('../quota.json', JSON.stringify({ results }));
  const checker = p.write(
    '../checker.cjs',
    "console.log(require('fs').readFileSync(__dirname + '/quota.json', 'utf8'))",
  );
  const entry = (alias: string) =>
    `  - { alias: ${alias}, cmd: '${p.agent(alias)}', quota_check: --${alias}-vendor }\n`;
  const yaml = `dev:\n${entry('one')}${entry('two')}review:\n${entry('critic')}quota_cmd: 'node "${checker}"'\n${more}`;
  return ['run', '--spec', p.spec, '--provider-config', p.write('../providers.yaml', yaml)];
}

const spent = (resets_at?: string) => ({ session: { used_pct: 100, resets_at } });

describe('providers', () => {
  withProject('match a result by its check, and record how each call was placed', async (p) => {
    await p.cli(0, registry(p, { 'one-vendor': spent(), two: { session: { used_pct: '60' } } }));
    const history = p
      .final()
      .provider_history.map(({ phase, alias, quota_state, fallback }) => [phase, alias, quota_state, fallback]);
    assert.deepEqual(history, [
      ['build', 'two', 'DRAINING', true],
      ['review', 'critic', 'UNKNOWN', false],
    ]);
    assert.match(
      (await p.cli(0, ['providers', '--provider-config', '../providers.yaml'])).stdout,
      /one +dev +RATE-LIMITED +100% used/,
    );
  });

  withProject('give up on a checker that hangs, and do not wait for it again', async (p) => {
    const args = registry(p, {}, 'quota_cache_ttl: 0\n');
    p.write('../checker.cjs', "require('fs').appendFileSync(__dirname + '/checks', 'x'); setInterval(Date.now, 1000);");
    assert.match((await p.cli(0, args)).output, /the checker gave no answer in 20 s/);
    assert.equal(p.read('../checks'), 'x');
  });

  withProject('leave no marker when none is left, and are looked at afresh on resume', async (p) => {
    await p.cli(3, registry(p, { critic: spent() }));
    assert.deepEqual(p.subjects('loop/motto/1'), ['Build: Add a motto', 'Start']);
    p.write('../quota.json', '{"results": {}}');
    await p.cli(0, ['resume']);
    assert.equal(p.calls('builder').length, 1);
  });

  withProject('with --wait, sleep until the reset and go on', async (p) => {
    const reset = new Date(Date.now() + 15_000).toISOString();
    const { done } = p.start([...registry(p, { one: spent(), two: spent(reset) }), '--wait']);
    await until(() => p.has(p.journal()) && p.read(p.journal()).includes('"waiting"'), 'it waits');
    assert.equal(waitingUntilOf(p.state()), Date.parse(reset));
    p.write('../quota.json', JSON.stringify({ results: { one: spent() } }));
    assert.equal((await done).code, 0);
    assert.ok((p.calls()[0]?.at ?? 0) >= Date.parse(reset));
  });

  withProject('share what a failed call showed with the next run', async (p) => {
    p.script({ 'builder:one': failing('Error: 401 Unauthorized: invalid API key') });
    const args = [...registry(p, {}, 'quota_cache_ttl: 600\n'), '--no-merge'];
    await p.cli(0, args);
    await p.cli(0, args);
    assert.deepEqual(
      p.calls('builder').map(({ name }) => name),
      ['one', 'two', 'two'],
    );
  });

  withProject('retry an overload, but no other failure, and no talk of limits', async (p) => {
    p.script({
      builder: [failing('API Error: 529 Overloaded'), { ...builds, say: 'Handled 429 rate limit exceeded.' }],
    });
    await p.cli(0, [...registry(p, {}), '--no-merge']);
    p.script({ builder: failing('Segmentation fault') });
    await p.cli(1, registry(p, {}));
    assert.deepEqual(
      p.calls('builder').map(({ name }) => name),
      ['one', 'one', 'one'],
    );
  });

  withProject('go on with their edits after a lost connection or a short rate limit', async (p) => {
    const cutOff = (line: string, message: string) => ({ ...failing(message), append: { 'motto.txt': line } });
    p.script({
      builder: [cutOff('slow\n', 'Connection lost mid-response'), { append: { 'motto.txt': 'steady\n' } }],
      critic: [failing('HTTP 429: try again in 1s'), approves],
    });
    await p.cli(0, registry(p, {}));
    assert.equal(p.read('motto.txt'), 'slow\nsteady\n');
    assert.match(p.calls('builder')[1]?.prompt ?? '', /Your edits are still in the files/);
    assert.deepEqual(
      p.final().provider_history.map(({ alias }) => alias),
      ['one', 'one', 'critic', 'critic'],
    );
  });

  withProject('say plainly who is signed out, and go on with the edits after a sign-in', async (p) => {
    p.script({
      builder: { ...failing('Error: 401 Unauthorized'), write: { 'half.txt': 'half' }, remove: ['notes.txt'] },
    });
    assert.match((await p.run(3)).output, /The builder is not signed in\. Sign in, then resume\./);
    p.script({ builder: builds });
    await p.cli(0, ['resume']);
    assert.deepEqual([p.read('half.txt'), p.has('notes.txt')], ['half', false]);
  });

  for (const message of ['API Error: 529 Overloaded', 'This content was flagged for possible cybersecurity risk.']) {
    withProject(`leave the call to the next, from a clean tree, after: ${message}`, async (p) => {
      p.script({ 'builder:one': { ...failing(message), write: { 'half.txt': 'half' } } });
      await p.cli(0, [...registry(p, {}), '--retries', '0']);
      assert.deepEqual([p.calls('builder').map(({ name }) => name), p.has('half.txt')], [['one', 'two'], false]);
    });
  }

  withProject('that wait for quota keep no other call from its turn', async (p) => {
    p.script({ critic: failing('Usage limit reached. Try again in 5h.') });
    const panel = ['first', 'second', 'third'].flatMap((name) => ['--review-cmd', p.agent(name)]);
    const { child, done } = p.start([
      'run',
      '--spec',
      p.spec,
      '--dev-cmd',
      p.agent('dev'),
      ...panel,
      '--concurrency',
      '1',
      '--wait',
    ]);
    await until(() => p.calls('critic').length === 3, 'each critic has had the one place');
    child.kill();
    await done;
  });

  withProject('skip one that is not installed, and refuse an unknown alias', async (p) => {
    const env = {
      ADVERSARIAL_DEV_PROVIDERS: JSON.stringify([
        { alias: 'gone', cmd: 'no-such-agent' },
        { alias: 'here', cmd: p.agent('here') },
      ]),
    };
    await p.cli(0, registry(p, {}), env);
    assert.equal(p.calls()[0]?.name, 'here');
    assert.match((await p.cli(2, [...registry(p, {}), '--force-provider', 'dev:nine'])).output, /has one, two/);
  });

  withProject('can use the built-in checker', async (p) => {
    const { stdout } = await p.cli(0, ['providers', '--json', '--glm', '--deepseek']);
    assert.deepEqual(JSON.parse(stdout), { results: { glm: { status: 'UNKNOWN' }, deepseek: { status: 'UNKNOWN' } } });
    const yaml = `dev:\n  - { alias: mine, cmd: '${p.agent('dev')}', quota_check: --glm }\nquota_cmd: 'node "${CLI}" providers --json'\n`;
    const { output } = await p.cli(0, [
      'run',
      '--spec',
      p.spec,
      '--review-cmd',
      p.agent('review'),
      '--provider-config',
      p.write('../providers.yaml', yaml),
    ]);
    assert.doesNotMatch(output, /checker/);
  });
});
