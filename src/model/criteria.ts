import { criteriaOf, type SpecItem } from './spec-items.js';
import type { Track } from './state.js';
import { isDocument } from './track-kinds.js';

/** The acceptance criteria that a track's reviewers must check. A document only states them. */
export const criteriaFor = (track: Track): SpecItem[] =>
  isDocument(track) ? [] : (track.criteria ?? criteriaOf(track.task));
