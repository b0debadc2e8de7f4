import * as z from 'zod';
import type { Section } from '../../agents/prompt.js';
import type { Finding } from '../../model/finding.js';
import { codeVersionSchema, type CodeVersion } from '../../model/job.js';
import { REPLIES, type Reply, type ReplyKind } from '../../model/replies.js';
import type { Role } from '../../model/roles.js';
import type { SpecItem } from '../../model/spec-items.js';
import { stepIdOf, type Track } from '../../model/state.js';
import { hashOf } from '../../store/hash.js';

/** One thing asked of an agent, however many attempts it takes. */
export interface CallSpec<Kind extends ReplyKind = ReplyKind> {
  role: Role;
  kind: Kind;
  /** The track that it serves, or a stand-in for work that comes before any. */
  track: Pick<Track, 'id' | 'seq' | 'task' | 'base' | 'kind'> & Partial<Pick<Track, 'branch'>>;
  round: number;
  /** The commit that the agent starts from. */
  at: CodeVersion;
  /** With the role, the track, the commit and the findings, this names the call in the journal. */
  key: unknown;
  findings?: readonly Finding[];
  /** The engine's own findings, for a critic to rule on. They do not name the call, since more may be known later. */
  engineFindings?: readonly Finding[];
  /** The acceptance criteria that it must check. */
  criteria?: readonly SpecItem[];
  sections: readonly Section[];
  /** Show the diff from the track's base: all of it or `only` some files, and first what is new `since`. */
  diff?: { only?: readonly string[]; since?: CodeVersion };
  /** In place of the seat's own agent. */
  command?: string;
  /** Continue this side's conversation where the agent can, and keep it for the side's next call. */
  converse?: boolean;
  timeout?: number;
  /** This is the try after a reply that could not be used. */
  warned?: boolean;
  edit?: {
    message: string;
    /** Files to take even if the project ignores them. */
    wanted?: readonly string[];
    /** What the commit follows, if not `at`. */
    parent?: CodeVersion;
    /** Has the last word on the tree that is committed. */
    shape?: (tree: string) => Promise<string>;
  };
  /** Called once the agent is at work, to get ahead with something else. */
  meanwhile?: () => void;
}

/** A track in a stored key, where the whole change is the empty text. */
export const stepKeyOf = ({ id }: Pick<Track, 'id'>): string => stepIdOf(id) ?? '';

/** Under which the journal keeps a call's result. How it is made is part of the stored format. */
export function keyOf({
  role,
  track,
  at,
  round,
  findings = [],
  key,
}: Pick<CallSpec, 'role' | 'track' | 'at' | 'round' | 'findings' | 'key'>): string {
  const ids = findings.map(({ id }) => id);
  return `${role}-${hashOf(stepKeyOf(track), track.seq, at.commit, round, ids, key)}`;
}

export interface Called<Kind extends ReplyKind> {
  reply: Reply<Kind>;
  /** The agent's name or its provider's alias. */
  by: string;
  /** The commit that holds the agent's edits; `at` if there were none. */
  version: CodeVersion;
  leftOut: string[];
}

export function calledSchema<Kind extends ReplyKind>(kind: Kind): z.ZodType<Called<Kind>> {
  const reply = REPLIES[kind] as z.ZodType as z.ZodType<Reply<Kind>>;
  return z.object({ reply, by: z.string(), version: codeVersionSchema, leftOut: z.array(z.string()) });
}
