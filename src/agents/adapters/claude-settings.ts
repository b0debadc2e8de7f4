import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { AgentCall } from '../adapter.js';
import { valuesOf, withValue } from '../flags.js';
import type { Launch } from '../headless/definition.js';
import { parseJson } from '../headless/lines.js';
import { projectSettings } from './claude-project.js';

const ENVIRONMENT = {
  // It would stay for hours after its reply, to wait for a command in the background.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  // It keeps a memory for each folder, and unrelated runs use the same worktrees.
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
};

function settingsGivenIn(args: string[], cwd: string) {
  const given = valuesOf(args, '--settings').at(-1) ?? '{}';
  const text = given.trimStart().startsWith('{') ? given : readFileSync(resolve(cwd, given), 'utf8');
  const schema = z.looseObject({
    env: z.looseObject({}).optional(),
    permissions: z.looseObject({ deny: z.array(z.string()).optional() }).optional(),
  });
  const settings = schema.safeParse(parseJson(text.trim())).data;
  if (!settings) throw new Error('its --settings are not a JSON object');
  return settings;
}

/** It takes only one --settings, so the user's are merged in; through a file, since they may hold a key. */
export function withSettings(args: string[], { cwd, checkout = cwd, scratch, sandbox }: AgentCall): Launch {
  const own = settingsGivenIn(args, cwd);
  const { deny, routing, obstacle } = projectSettings(args, checkout, cwd);
  if (obstacle) throw new Error(obstacle);
  const settings = {
    ...routing,
    ...own,
    env: { ...routing.env, ...own.env },
    permissions: { ...own.permissions, deny: [...deny, ...(own.permissions?.deny ?? [])] },
    // Ours takes the place of its own, in which no package can be fetched and no command reaches another's server.
    ...(sandbox && { sandbox: { enabled: false } }),
  };
  const file = join(scratch, 'claude-settings.json');
  return { args: withValue(args, ['--settings'], file), env: ENVIRONMENT, files: { [file]: JSON.stringify(settings) } };
}
