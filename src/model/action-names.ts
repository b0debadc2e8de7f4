import * as z from 'zod';

/** What a user can do with a run, in the order in which front ends show it. */
export const actionSchema = z.enum([
  'answer',
  'stop',
  'resume',
  'fix',
  'accept',
  'open-pull-request',
  'override',
  'accept-steps',
  'accept-again',
  'update',
  'request-changes',
  'follow',
  'watch',
  'post-review',
  'plan-fixes',
  'comment',
  'dismiss',
  'try',
  'reject',
  'undo',
]);
export type Action = z.infer<typeof actionSchema>;
