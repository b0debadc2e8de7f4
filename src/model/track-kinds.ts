// All that differs between kinds of track. Other code asks this table, and never compares a track's kind.
import * as z from 'zod';
import type { Role } from './roles.js';

export const trackKindSchema = z.enum(['code', 'planned', 'existing', 'spec', 'plan', 'deliverable']);
export type TrackKind = z.infer<typeof trackKindSchema>;

interface Traits {
  /** Who writes the first version, and who revises it. */
  builder: Role;
  fixer: Role;
  /** An evaluator judges every round by itself. The others review once, and a verifier and an arbiter follow. */
  reviewer: 'critic' | 'challenger' | 'evaluator';
  /** The track writes one document, which has checks of its structure in place of gates. */
  document?: 'spec' | 'plan';
  /**
   * It starts from the user's own work. Each fix is then a commit of its own, only the fixes land, and a fault that
   * the user leaves open holds back no other fix.
   */
  isUsersWork: boolean;
  /** Changing nothing can be the right result. */
  mayBeEmpty: boolean;
  /** A validator, or the rest of the panel, tests its findings before they are fixed. */
  validatesFindings: boolean;
  /** Its Conventional Commits type. */
  commitType: 'feat' | 'fix' | 'docs';
}

const CODE: Traits = {
  builder: 'builder',
  fixer: 'fixer',
  reviewer: 'critic',
  isUsersWork: false,
  mayBeEmpty: false,
  validatesFindings: true,
  commitType: 'feat',
};

const documentTraits = (document: 'spec' | 'plan'): Traits => ({
  ...CODE,
  builder: `${document}-writer`,
  fixer: `${document}-writer`,
  reviewer: 'challenger',
  document,
  validatesFindings: false,
  commitType: 'docs',
});

const TRAITS: Record<TrackKind, Traits> = {
  code: CODE,
  // A plan's steps and their joined result. A step may only verify, or find its work done.
  planned: { ...CODE, mayBeEmpty: true },
  existing: { ...CODE, isUsersWork: true, mayBeEmpty: true, commitType: 'fix' },
  deliverable: { ...CODE, fixer: 'builder', reviewer: 'evaluator', mayBeEmpty: true, validatesFindings: false },
  spec: documentTraits('spec'),
  plan: documentTraits('plan'),
};

export const traitsOf = ({ kind }: { kind: TrackKind }): Traits => TRAITS[kind];

export const isDocument = (track: { kind: TrackKind }): boolean => traitsOf(track).document !== undefined;

export const isEvaluated = (track: { kind: TrackKind }): boolean => traitsOf(track).reviewer === 'evaluator';
