// How a worker hands one call to a VS Code window. A window takes the request by renaming it, which only one can do,
// and serves it for as long as the file keeps that name.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { codeOf } from '../model/errors.js';
import { whenFree } from '../store/busy-files.js';

export const EDITOR_MODEL = 'vscode-lm';

export const REQUEST = 'request.json';
/** Followed by the identity of the window's process. */
export const TAKEN = 'taken-';
export const PROGRESS = 'progress.jsonl';
export const REPLY = 'reply.json';

export const requestSchema = z.object({
  /** `<vendor>/<model id>` */
  model: z.string(),
  prompt: z.string(),
  cwd: z.string(),
  scratch: z.string(),
  mayEdit: z.boolean(),
  /** The identity of the process that waits for the reply. */
  worker: z.string(),
});
export type ModelRequest = z.infer<typeof requestSchema>;

export const progressSchema = z.object({
  activity: z.string().optional(),
  output: z.string().optional(),
  /** One more request goes to the model. */
  request: z.literal(true).optional(),
});
export type Progress = z.infer<typeof progressSchema>;

/** Without a kind, its words are read. */
const failureSchema = z.object({ failure: z.string(), kind: z.enum(['limit', 'throttled']).optional() });
export type ModelFailure = z.infer<typeof failureSchema>;

export const replySchema = z.union([z.object({ reply: z.string() }), failureSchema]);
export type ModelReply = z.infer<typeof replySchema>;

/** False if another process moved or removed the file first. */
export function move(mailbox: string, from: string, to: string): boolean {
  try {
    whenFree(() => renameSync(join(mailbox, from), join(mailbox, to)));
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}
