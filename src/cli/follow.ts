// Following a pull request that any machine may have opened.
import { named, withSite } from '../client/forge.js';
import { withCurrentSettings } from '../client/reconfigure.js';
import type { Runs } from '../client/runs.js';
import { startRun } from '../client/start.js';
import { unansweredIn } from '../forge/feedback.js';
import { EXIT } from '../model/exit-code.js';
import { isFollowing } from '../model/pull-request.js';
import { openRuns, optionsOf, type Invocation } from './invocation.js';
import { Session } from './session.js';
import { withWholePaths } from './start.js';
import { print, withoutControls } from './style.js';

export async function follow(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const [typed = ''] = invocation.args;
  const request = { workdir: options.workdir, flags: withWholePaths(invocation.flags, options) };
  const session = new Session(options);
  const runs = await openRuns(options, session.launch);
  const { url, asksForSomething } = await withSite(request, async (site) => {
    const pullRequest = await named(site, typed, 'pull request', (it) => site.forge.pullRequest(it));
    const unanswered = unansweredIn(await site.forge.threads(pullRequest.number), await site.forge.checks(pullRequest));
    return { url: pullRequest.url, asksForSomething: pullRequest.state === 'open' && unanswered.length > 0 };
  });

  const known = runFollowing(runs, url);
  if (known !== undefined) {
    await session.send(runs, known, await withCurrentSettings(runs, known, { type: 'resume' }, request));
    return session.attend(runs, known);
  }
  if (!asksForSomething && !request.flags.watch) {
    print(
      `No comment or failed check needs an answer on ${withoutControls(url)}`,
      options.json ? process.stderr : process.stdout,
    );
    return EXIT.done;
  }
  const input = { workflow: 'review', pullRequest: typed, trustsWriters: true } as const;
  const { id } = await startRun({ ...request, input, flags: { ...request.flags, fix: true } }, session.launch);
  return session.attend(runs, id);
}

/** The run that knows the change needs no new review of it. */
function runFollowing(runs: Runs, url: string): string | undefined {
  return runs.list().find(({ id, pullRequest }) => pullRequest === url && isFollowing(runs.read(id)))?.id;
}
