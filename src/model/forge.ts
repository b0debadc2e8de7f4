import * as z from 'zod';

/** `gitea` stands for Forgejo too, which has the same API. */
export const forgeKindSchema = z.enum(['github', 'gitlab', 'gitea']);
export type ForgeKind = z.infer<typeof forgeKindSchema>;

export const checkStateSchema = z.enum(['passed', 'failed', 'pending']);
export type CheckState = z.infer<typeof checkStateSchema>;

export const pullRequestStateSchema = z.enum(['open', 'closed', 'merged']);
export type PullRequestState = z.infer<typeof pullRequestStateSchema>;
