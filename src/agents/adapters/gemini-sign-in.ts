// Gemini CLI has no command that shows its sign-in, so this reads how it is set up. No credentials are read.
import type { SignedIn } from '../headless/definition.js';
import { textsAt } from '../own-files.js';

export const GEMINI_FOLDERS = ['$GEMINI_CLI_HOME/.gemini', '~/.gemini'];

export function geminiSignedIn(launcher: readonly string[]): SignedIn {
  const inFolders = (name: string) => textsAt(GEMINI_FOLDERS.map((folder) => `${folder}/${name}`));
  const assignments = [...launcher, ...inFolders('.env'), ...textsAt(['~/.env'])].join('\n');
  const isSet = (name: string) =>
    Boolean(process.env[name]) || new RegExp(`^(export )?${name} *=`, 'm').test(assignments);
  // Its settings may hold comments, so they are not parsed.
  const method = /"selected(?:Auth)?Type"\s*:\s*"([\w-]+)"/.exec(inFolders('settings.json').join())?.[1];
  const hasProject = isSet('GOOGLE_CLOUD_PROJECT') || isSet('GOOGLE_CLOUD_PROJECT_ID');

  // Google serves a sign-in only with a licence for a cloud project.
  if (method === 'oauth-personal') return hasProject ? 'unknown' : 'no';
  if (isSet('GEMINI_API_KEY')) return 'yes';
  return method || hasProject || isSet('GOOGLE_API_KEY') || isSet('GOOGLE_GEMINI_BASE_URL') ? 'unknown' : 'no';
}
