import * as vscode from 'vscode';
import type { RunRef } from '../run-ref.js';

/** Opens the run's pull request, or one of its checks or threads, in the browser. False for any other address. */
export async function openOnForge({ runs, id }: RunRef, wanted?: string): Promise<boolean> {
  const { pullRequest, origin } = runs.read(id);
  const known = [pullRequest, origin.issue, ...(pullRequest?.checks ?? []), ...(pullRequest?.threads ?? [])];
  const url = known.find((it) => it?.url !== undefined && it.url === (wanted ?? it.url))?.url;
  // Whoever reports a check chooses its address, and another scheme could start a program.
  return url !== undefined && /^https?:\/\//i.test(url) && vscode.env.openExternal(vscode.Uri.parse(url));
}
