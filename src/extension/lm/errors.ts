import type { ModelFailure } from '../../agents/editor-mailbox.js';
import { codeOf, messageOf } from '../../model/errors.js';

/** By an error's name, as Copilot gives it, or else by the editor's own code. */
const KINDS = new Map<unknown, ModelFailure['kind']>([
  ['ChatQuotaExceeded', 'limit'],
  ['ChatRateLimited', 'throttled'],
  // Copilot blocks an extension for a while after too many requests.
  ['Blocked', 'throttled'],
]);

export const failureOf = (error: unknown): ModelFailure => ({
  failure: messageOf(error),
  kind: KINDS.get(error instanceof Error && error.name) ?? KINDS.get(codeOf(error)),
});
