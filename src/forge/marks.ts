// Whatever the engine posts ends in a hidden mark. The forge thus remembers what was done, for any machine that asks.
import * as z from 'zod';
import { postedFindingSchema } from '../model/forge.js';
import type { Comment } from './forge.js';
import { commitId } from './replies.js';

const markSchema = z.discriminatedUnion('type', [
  /** On a pull request's text. */
  z.object({ type: z.literal('pull-request'), issue: z.int().optional() }),
  /** `to` holds the keys of the comments and checks that it answers. */
  z.object({ type: z.literal('answer'), to: z.array(z.string()) }),
  z.object({ type: z.literal('finding'), finding: postedFindingSchema }),
  /** On a review's text: the commit that it covered, and all that was unsettled then, earlier findings too. */
  z.object({
    type: z.literal('review'),
    commit: commitId,
    /** The merge base that it was compared with. */
    against: commitId,
    findings: z.array(postedFindingSchema),
    /** Otherwise a later review starts afresh. */
    isWhole: z.boolean(),
  }),
]);
export type Mark = z.infer<typeof markSchema>;

/** Only the last line counts, so a mark in a quotation is none. */
const MARK = /(?:^|\n)<!-- adversarial-loop ([A-Za-z0-9+/=]+) -->\s*$/;

export const withMark = (text: string, mark: Mark): string =>
  `${text}\n\n<!-- adversarial-loop ${Buffer.from(JSON.stringify(mark)).toString('base64')} -->`;

export const withoutMark = (text: string): string => text.replace(MARK, '').trim();

export function markIn(text: string): Mark | undefined {
  const encoded = MARK.exec(text)?.[1];
  if (encoded === undefined) return undefined;
  try {
    return markSchema.parse(JSON.parse(Buffer.from(encoded, 'base64').toString()));
  } catch {
    return undefined;
  }
}

/** Anyone can type a mark, so a stranger's says nothing. */
export const markOf = ({ standing, body }: Comment): Mark | undefined =>
  standing === 'stranger' ? undefined : markIn(body);
