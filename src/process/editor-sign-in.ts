/** How the editor hands its GitHub sign-in to a worker: the host, a space, and the token. */
export const EDITOR_TOKEN = 'ADVERSARIAL_EDITOR_TOKEN';

/** In the editor's own process it is kept here, and not in the environment that other extensions and terminals share. */
export const editorSignIn: Record<string, string | undefined> = {};

export function useEditorSignIn(host: string, token: string | undefined): void {
  editorSignIn[EDITOR_TOKEN] = token && `${host} ${token}`;
}
