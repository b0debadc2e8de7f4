import { readStdin } from './stdin.js';
import { withCurrentSettings } from '../client/reconfigure.js';
import '../model/no-jit.js';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { featureOf } from '../client/prepare/job.js';
import { startRun, type Source, type StartRequest } from '../client/start.js';
import { UsageError } from '../model/errors.js';
import { safeName } from '../model/names.js';
import type { Flags } from '../model/settings.js';
import { openRuns, optionsOf, type Invocation, type Options } from './invocation.js';
import { addToQueue } from './queue.js';
import { Session } from './session.js';

/** A path typed here is taken from here, and failing that from the workdir. */
function pathOf(path: string, { workdir }: Options): string {
  const isThere = (candidate: string) => statSync(candidate, { throwIfNoEntry: false }) !== undefined;
  return [resolve(path), resolve(workdir, path)].find(isThere) ?? resolve(path);
}

/** One word that ends like a document is a file, so that a mistyped name is never built from. */
function fileOrText(value: string, options: Options): Source {
  const file = value.length < 250 && !value.includes('\n') ? pathOf(value, options) : undefined;
  const isFile =
    file && (statSync(file, { throwIfNoEntry: false })?.isFile() ?? /^\S+\.(md|markdown|txt)$/i.test(value));
  return file && isFile ? { file } : { text: value };
}

function pullRequestOf({ args, flags }: Invocation, { pr }: Options): string | undefined {
  if (typeof pr !== 'string') {
    if (flags.post) throw new UsageError('--post goes with --pr.');
    return undefined;
  }
  if (args.length > 0 || flags.base !== undefined) throw new UsageError('Give one of a file, --base and --pr.');
  if (flags.post && flags.fix)
    throw new UsageError('Give one of --post and --fix: a fix is pushed, and needs no comment.');
  return pr;
}

async function inputOf(invocation: Invocation, options: Options): Promise<StartRequest['input'] | undefined> {
  const {
    name,
    args: [argument],
  } = invocation;
  const file = (path: string | undefined) => (path === undefined ? undefined : { file: pathOf(path, options) });
  const spec = options.spec === '-' ? { text: await readStdin() } : file(options.spec);
  const plan = file(options.plan);
  const [issue, ...moreIssues] = options.issue ?? [];
  if (moreIssues.length > 0 && !options.queue) throw new UsageError('Several issues need --queue.');
  const brief = options.brief === undefined ? undefined : fileOrText(options.brief, options);
  const typed = argument === undefined ? undefined : fileOrText(argument, options);
  if (name === 'review')
    return { workflow: 'review', file: file(argument)?.file, plan, pullRequest: pullRequestOf(invocation, options) };
  if (name === 'plan') return { workflow: 'plan', spec, findings: file(options.findings) };
  if (name === 'deliver') return { workflow: 'deliver', brief: typed, only: options.step };
  if (name === 'spec') return brief && { workflow: 'spec', brief };
  if ([typed, brief, issue, plan ?? spec].filter(Boolean).length > 1)
    throw new UsageError('Give one of a sentence, --spec, --issue, --plan and --brief.');
  if (options.step && !plan) throw new UsageError('--step goes with --plan.');
  if (plan) return { workflow: 'steps', plan, spec, only: options.step };
  if (issue !== undefined) return { workflow: 'loop', spec: { issue } };
  const source = spec ?? typed;
  return brief ? { workflow: 'brief', brief } : source && { workflow: 'loop', spec: source };
}

/** Flags that name files are stored whole, so that a resume from another folder finds them. */
export function withWholePaths(flags: Flags, options: Options): Flags {
  const { providerConfig, lens } = flags;
  const whole = (path: string) => (path.startsWith('~') ? path : pathOf(path, options));
  return {
    ...flags,
    ...(providerConfig && { providerConfig: whole(providerConfig) }),
    ...(lens && { lens: lens.map((it) => (/[\\/]|\.md$/i.test(it) ? whole(it) : it)) }),
  };
}

export async function start(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  const flags = withWholePaths(invocation.flags, options);
  const input = await inputOf(invocation, options);
  const session = new Session(options);
  if (options.resume && options.queue) throw new UsageError('Give --resume or --queue, not both.');
  if (options.resume) return resumeFeature(session, flags, input);
  if (!input)
    throw new UsageError(
      invocation.name === 'spec'
        ? 'Say what is wanted, with --brief.'
        : 'Say what to build: a sentence, --spec, --issue, --plan or --brief.',
    );
  if (options.queue) {
    const issues = options.issue?.map((issue) => ({ workflow: 'loop' as const, spec: { issue } }));
    const requests = (issues ?? [input]).map((it) => ({ workdir: options.workdir, input: it, flags }));
    return addToQueue(requests, options);
  }
  const { runs, id } = await startRun(
    { workdir: options.workdir, input, flags, defaults: { wait: options.detach } },
    session.launch,
  );
  return session.attend(runs, id);
}

async function resumeFeature(
  session: Session,
  flags: Flags,
  input: StartRequest['input'] | undefined,
): Promise<number> {
  const runs = await openRuns(session.options, session.launch);
  const name = flags.feature ?? (input && featureOf(input));
  const feature = name === undefined ? undefined : safeName(name);
  const ours = runs
    .list()
    .filter(
      ({ id, workflow }) =>
        (feature === undefined || id.startsWith(`${feature}/`)) && [input?.workflow ?? workflow, ''].includes(workflow),
    );
  const unfinished = ours.find(({ status }) => !['landed', 'done', 'declined', 'undone'].includes(status));
  // One that was killed just after it landed has only its reports left to write.
  const id = (unfinished ?? (ours[0]?.status === 'landed' ? ours[0] : undefined))?.id;
  if (id === undefined)
    throw new UsageError(`There is no unfinished run${feature ? ` of "${feature}"` : ''} to resume.`);
  await session.send(runs, id, await withCurrentSettings(runs, id, { type: 'resume' }, { flags, input }));
  return session.attend(runs, id);
}
