// The commit that lands is the user's own, so their key signs it.
import type { CodeVersion } from '../model/job.js';
import { LIMITS } from '../model/limits.js';
import { AwakeTimer } from '../process/awake.js';
import { startChild } from '../process/child.js';
import { Tail } from '../process/tail.js';
import { Blocked } from './checkout.js';
import { isOn } from './configuration.js';
import type { Limit } from './git.js';
import type { Repository } from './repository.js';

export async function commitSigned(
  repository: Repository,
  { tree, parent, message }: { tree: string; parent: CodeVersion; message: string },
  { signal, timeoutMs }: Required<Limit>,
): Promise<CodeVersion> {
  if (!isOn((await repository.config()).get('commit.gpgsign')))
    return repository.commit(tree, [parent.commit], message);

  const output = { stdout: new Tail(LIMITS.gateOutputBytes), stderr: new Tail(LIMITS.gateOutputBytes) };
  const child = startChild({
    command: ['git', 'commit-tree', '--gpg-sign', tree, '-p', parent.commit],
    cwd: repository.checkout,
    env: await repository.identity(),
    input: `${message}\n`,
    asksUser: true,
    signal,
    onOutput: (chunk, stream) => output[stream].add(chunk),
  });
  let cause: string | undefined;
  const timer = new AwakeTimer(timeoutMs, () => {
    cause = `The signer did not answer in ${timeoutMs / 1000} s.`;
    child.end();
  });
  const { failure } = await child.exit.finally(() => timer.cancel());
  signal.throwIfAborted();
  if (failure)
    throw new Blocked('HOOK_FAILED', `The commit could not be signed:\n${cause ?? output.stderr.text().trim()}`);
  return { commit: output.stdout.text().trim(), tree };
}
