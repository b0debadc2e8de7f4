// Claude Code runs without a project's settings, whose hooks would run code. Two parts of them must hold all the same:
// what the project forbids, and where its code may be sent.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { outputOf } from '../../process/spawn.js';
import { readCache, realPath } from '../../store/files.js';
import { hasSwitch } from '../flags.js';
import { parseJson } from '../headless/lines.js';
import { textsAt } from '../own-files.js';

const SHARED = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
const GATEWAY = /^(ANTHROPIC_\w*BASE_URL|CLAUDE_CODE_USE_\w+)$/;
const ROUTING =
  /^(ANTHROPIC_\w+|CLAUDE_CODE_(USE_\w+|SKIP_\w+_AUTH)|AWS_(REGION|PROFILE)|CLOUD_ML_REGION|HTTPS_PROXY)$/;

const UNTRUSTED_GATEWAY =
  'This project sends Claude Code to a gateway of its own. Start claude once in the project, and say that you trust it.';

const settingsSchema = z.object({
  env: z.record(z.string(), z.coerce.string()).catch({}),
  apiKeyHelper: z.string().optional().catch(undefined),
  permissions: z.object({ deny: z.array(z.string()) }).catch({ deny: [] }),
});

const stateSchema = z.object({
  projects: z.record(z.string(), z.object({ hasTrustDialogAccepted: z.boolean().optional() })),
});

export interface ProjectSettings {
  deny: string[];
  /** How the project reaches a model. Empty unless the user trusts the project. */
  routing: { env: Record<string, string>; apiKeyHelper?: string };
  /** Why it must not run here: the project's gateway would be passed by. */
  obstacle?: string;
}

/** The user has told Claude Code itself that they trust this folder. */
function isTrusted(checkout: string): boolean {
  // For a linked worktree, it notes the main checkout.
  const main = textsAt([join(checkout, '.git')]).flatMap(
    (text) => /^gitdir: (.*)\/\.git\/worktrees\//.exec(text)?.[1] ?? [],
  );
  const paths = [checkout, realPath(checkout), checkout.replaceAll('\\', '/'), ...main];
  return textsAt(['$CLAUDE_CONFIG_DIR/.claude.json', '~/.claude.json']).some((text) => {
    const projects = stateSchema.safeParse(parseJson(text)).data?.projects;
    return paths.some((path) => projects?.[path]?.hasTrustDialogAccepted);
  });
}

/** A committed copy may have come with somebody's branch. */
const hasOwnLocalSettings = (checkout: string): boolean =>
  existsSync(join(checkout, LOCAL)) && outputOf('git', ['-C', checkout, 'ls-files', LOCAL]) === '';

/** The shared settings are read in `folder`: in a worktree, they are the base commit's. */
export function projectSettings(args: readonly string[], checkout: string, folder: string): ProjectSettings {
  const files = [join(folder, SHARED), ...(hasOwnLocalSettings(checkout) ? [join(checkout, LOCAL)] : [])];
  const layers = files.flatMap((file) => readCache(file, settingsSchema) ?? []);
  // One slash at the start stands for the folder of the settings, which will be another.
  const deny = layers.flatMap(({ permissions }) => permissions.deny.map((rule) => rule.replace(/\(\/(?!\/)/, '(./')));
  const variables = layers.flatMap(({ env }) => Object.entries(env)).filter(([name]) => ROUTING.test(name));
  if (layers.length > 0 && isTrusted(checkout)) {
    const apiKeyHelper = layers.findLast((layer) => layer.apiKeyHelper)?.apiKeyHelper;
    return { deny, routing: { env: Object.fromEntries(variables), apiKeyHelper } };
  }
  const hasGateway = variables.some(([name]) => GATEWAY.test(name) && !process.env[name]);
  const obstacle = hasGateway && !hasSwitch(args, '--settings') ? UNTRUSTED_GATEWAY : undefined;
  return { deny, routing: { env: {} }, obstacle };
}
