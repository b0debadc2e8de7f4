// Why a known agent cannot work, found without a model call. Whatever is unclear is no obstacle.
import { ask } from './ask.js';
import { argsOf, launcherOf } from './headless/access.js';
import type { CliDefinition } from './headless/definition.js';
import { recognise } from './known-agents.js';
import { located } from './locate.js';

/** Seating, checking and starting a run all ask, within moments of each other. */
const ANSWER_KEPT_MS = 10_000;
const allClear = new Map<string, number>();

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

/** Says what stands in the way, and how to mend it. With a checkout, that project's settings count too. */
export async function obstacleTo(command: readonly string[], checkout?: string): Promise<string | undefined> {
  const words = located(command[0] === 'acp' ? command.slice(1) : command) ?? [];
  const agent = recognise(words);
  if (!agent) return undefined;
  const [launcher, args] = [launcherOf(words), argsOf(words)];
  const fromProject = checkout === undefined ? undefined : agent.setUp.inProject?.(checkout, args);
  if (fromProject?.obstacle) return fromProject.obstacle;

  const key = JSON.stringify(words);
  if (Date.now() - (allClear.get(key) ?? 0) < ANSWER_KEPT_MS) return undefined;
  const obstacles = await Promise.all([
    tooOld(agent, launcher),
    fromProject?.signsIn ? undefined : signedOut(agent, launcher, args),
    agent.checkSandbox?.(launcher, args).then((failure) => failure && `${agent.title} ${failure.message}`),
  ]);
  const obstacle = obstacles.find((text) => text !== undefined);
  if (obstacle === undefined && !fromProject?.signsIn) allClear.set(key, Date.now());
  return obstacle;
}
