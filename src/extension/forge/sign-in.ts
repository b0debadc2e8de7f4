// GitHub takes the editor's own sign-in. The other forges take their tokens from where the terminal does.
import * as vscode from 'vscode';
import { forgeChoiceOf } from '../../client/forge.js';
import { hostOf, type Address } from '../../forge/address.js';
import { ForgeError } from '../../forge/errors.js';
import { tokenFor } from '../../forge/token.js';
import { findRepository } from '../../git/repository.js';
import { forgeRemotesOf } from '../../moves/forge/remotes.js';
import { useEditorSignIn } from '../../process/editor-sign-in.js';

/** `workflow` lets a push change the files of GitHub Actions. */
const SCOPES = ['repo', 'workflow'];

/** The user is asked only if the forge `isNeeded` now, and no other token is at hand. */
export async function signIn(workdir: string, isNeeded: boolean): Promise<void> {
  const address = await addressOf(workdir);
  const provider = address && providerFor(address);
  if (!address || !provider) return;
  const getSession = (options: vscode.AuthenticationGetSessionOptions) =>
    vscode.authentication.getSession(provider, SCOPES, options).then(
      (session) => session,
      // The user has declined, or this editor has no such sign-in. The engine then says how else to give a token.
      () => undefined,
    );
  const hasOtherToken = () => tokenFor(address, false).then(Boolean, () => false);
  const known = await getSession({ silent: true });
  const session =
    known ?? (isNeeded && !(await hasOtherToken()) ? await getSession({ createIfNone: true }) : undefined);
  useEditorSignIn(hostOf(address), session?.accessToken);
}

async function addressOf(workdir: string): Promise<Address | undefined> {
  const found = await findRepository(workdir);
  if (!found) return undefined;
  const { settings } = await forgeChoiceOf(found, { workdir, flags: {} });
  try {
    return (await forgeRemotesOf(found.repository, found.branch, settings.forge)).own.address;
  } catch (error) {
    if (error instanceof ForgeError) return undefined;
    throw error;
  }
}

function providerFor(address: Address): string | undefined {
  if (address.kind !== 'github') return undefined;
  if (hostOf(address) === 'github.com') return 'github';
  const server = vscode.workspace.getConfiguration('github-enterprise').get('uri', '');
  return URL.canParse(server) && hostOf({ server }) === hostOf(address) ? 'github-enterprise' : undefined;
}
