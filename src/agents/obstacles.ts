// Why a known agent cannot work, found without a model call. Whatever is unclear is no obstacle.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ask } from './ask.js';
import { argsOf, launcherOf } from './headless/access.js';
import type { CliDefinition } from './headless/definition.js';
import { recognise } from './known-agents.js';
import { located } from './locate.js';

/** Seating, checking and starting a run all ask, within moments of each other. */
const ANSWER_KEPT_MS = 10_000;
const answers = new Map<string, { at: number; obstacle: Promise<string | undefined> }>();

export const installCommandOf = ({ setUp, package: name }: CliDefinition): string =>
  setUp.install ?? `npm install -g ${name ?? ''}`;

export async function versionOf(launcher: readonly string[]): Promise<string | undefined> {
  const { code, text } = await ask([...launcher, '--version']);
  return code === 0 ? /\d+(\.\d+)+(-[\w.]+)?/.exec(text)?.[0] : undefined;
}

/** A version older than the one that was tried will do, if its help lists the flags that it gets. */
async function tooOld(agent: CliDefinition, launcher: readonly string[]): Promise<string | undefined> {
  const { tried } = agent.setUp;
  const version = tried && (await versionOf(launcher));
  if (!tried || !version || version.localeCompare(tried.version, 'en', { numeric: true }) >= 0) return undefined;
  const { text } = await ask([...launcher, ...tried.help]);
  if (tried.flags.every((flag) => text.includes(flag))) return undefined;
  return `${agent.title} ${version} is too old. Update it: ${installCommandOf(agent)}`;
}

async function signedOut(agent: CliDefinition, launcher: string[], args: string[]): Promise<string | undefined> {
  const { signedIn, signIn } = agent.setUp;
  return (await signedIn?.(launcher, args)) === 'no' ? `${agent.title} is not signed in. ${signIn}` : undefined;
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder));
}

/** Says what stands in the way, and how to mend it. With a workdir, its project's settings count too. */
export async function obstacleTo(command: readonly string[], workdir?: string): Promise<string | undefined> {
  const words = located(command[0] === 'acp' ? command.slice(1) : command) ?? [];
  const agent = recognise(words);
  if (!agent) return undefined;
  const [launcher, args] = [launcherOf(words), argsOf(words)];
  const fromProject =
    workdir === undefined ? undefined : agent.setUp.inProject?.(checkoutAround(workdir) ?? workdir, args);
  if (fromProject?.obstacle) return fromProject.obstacle;

  const asksSignIn = !fromProject?.signsIn;
  return askedOnce(JSON.stringify([words, asksSignIn]), async () => {
    const obstacles = await Promise.all([
      tooOld(agent, launcher),
      asksSignIn ? signedOut(agent, launcher, args) : undefined,
      agent.checkSandbox?.(launcher, args).then((failure) => failure && `${agent.title} ${failure.message}`),
    ]);
    return obstacles.find((text) => text !== undefined);
  });
}

/** An obstacle is not kept, so that mending it takes effect at once. */
async function askedOnce(question: string, find: () => Promise<string | undefined>): Promise<string | undefined> {
  const earlier = answers.get(question);
  if (earlier && Date.now() - earlier.at < ANSWER_KEPT_MS) return earlier.obstacle;
  const obstacle = find();
  answers.set(question, { at: Date.now(), obstacle });
  if ((await obstacle) !== undefined) answers.delete(question);
  return obstacle;
}
