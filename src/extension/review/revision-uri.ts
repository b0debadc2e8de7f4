// Addresses of files as they are in one commit of a run.
import * as vscode from 'vscode';
import * as z from 'zod';
import type { Repositories } from '../repositories.js';
import type { RunRef } from '../run-ref.js';

export const SCHEME = 'adversarial-loop';

const querySchema = z.object({
  checkout: z.string(),
  id: z.string(),
  track: z.string(),
  commit: z.string().regex(/^[0-9a-f]{40,64}$/),
});

export interface Revision {
  run: RunRef;
  track: string;
  commit: string;
}

export function revisionUri({ run, track, commit }: Revision, path: string): vscode.Uri {
  const query = { checkout: run.runs.repository.checkout, id: run.id, track, commit };
  return vscode.Uri.from({ scheme: SCHEME, path: `/${path}`, query: JSON.stringify(query) });
}

/** Nothing, for any other address. */
export async function revisionOf(
  uri: vscode.Uri,
  repositories: Repositories,
): Promise<(Revision & { path: string }) | undefined> {
  if (uri.scheme !== SCHEME) return undefined;
  const { checkout, id, track, commit } = querySchema.parse(JSON.parse(uri.query));
  const runs = await repositories.open(checkout);
  return runs && { run: { runs, id }, track, commit, path: uri.path.slice(1) };
}
