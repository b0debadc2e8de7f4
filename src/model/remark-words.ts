// How the editor words the conversation about a finding.
import type { Remark, RemarkAction } from './finding.js';

const NAMES: Partial<Record<Remark['by'], string>> = { judge: 'arbiter', user: 'you', engine: 'Adversarial Loop' };

/** What the screen calls a role, the user or the engine. */
export const speakerOf = (by: Remark['by']): string => NAMES[by] ?? by;

/** Each follows the speaker's name. */
const DEEDS: Partial<Record<RemarkAction, string>> = {
  fixed: 'says it is fixed',
  disputed: 'disputes it',
  rescoped: 'narrowed the fix',
  resolved: 'found it resolved',
  rejected: 'found it mistaken',
  'raised again': 'raised it again',
  confirm: 'confirms it',
  pushback: 'disagrees',
  unclear: 'cannot tell',
  uphold: 'upholds it',
  overturn: 'overturns it',
  passed: 'passed the result',
  superseded: 'gave a newer verdict',
  agreed: 'needs no second opinion',
  'asked again': 'asks about it again',
  'left open': 'left it open',
  'not checked': 'could not have it checked',
  'proof reproduced': 'ran the proof, which fails before the fix',
  'proof not reproduced': 'ran the proof, which passes without a fix',
  'proof invalid': 'could not use the proof',
  'proof fixed': 'ran the proof, which passes after the fix',
  'proof dropped': 'dropped the proof',
  'to be fixed': 'asked for a fix',
  dismissed: 'dismissed it',
  'dismissed earlier': 'dismissed it in an earlier review',
  reopened: 'withdrew the dismissal',
};

export const deedOf = ({ by, action }: Pick<Remark, 'by' | 'action'>): string =>
  by === 'verifier' && action === 'disputed' ? 'is not satisfied' : (DEEDS[action] ?? action);
