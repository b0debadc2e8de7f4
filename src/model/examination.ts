// What the engine learns about a change's tests once its gates pass, with no model.
import * as z from 'zod';
import { reportedFindingSchema, type Finding } from './finding.js';
import { headOf, type Track } from './state.js';
import { labelOf, testSchema } from './test-results.js';
import { isEvaluated } from './track-kinds.js';
import { listed } from './words.js';

export const hunkSchema = z.object({
  file: z.string(),
  /** Its place among the file's hunks. */
  index: z.int(),
  /** The first line that it changes. */
  line: z.int(),
  /** Whether a test fails when it is taken out. Absent until that has been tried. */
  noticed: z.boolean().optional(),
});
export type Hunk = z.infer<typeof hunkSchema>;

const engineFindingSchema = reportedFindingSchema.extend({ id: z.string() });
export type EngineFinding = z.infer<typeof engineFindingSchema>;

export const examinationSchema = z.object({
  tree: z.string(),
  /** Removed, flaky and hollow tests. */
  findings: z.array(engineFindingSchema),
  /** The files whose tests are new or changed. */
  testFiles: z.array(z.string()),
  /** The tests that fail without the change and pass with it. */
  proving: z.array(testSchema),
  hunks: z.array(hunkSchema),
});
export type Examination = z.infer<typeof examinationSchema>;

export const examinationOf = (track: Track): Examination | undefined =>
  track.examinations.findLast(({ tree }) => tree === headOf(track).tree);

export const untestedIn = (examination: Examination | undefined): Hunk[] =>
  examination?.hunks.filter(({ noticed }) => noticed === false) ?? [];

export const untriedIn = (examination: Examination | undefined): Hunk[] =>
  examination?.hunks.filter(({ noticed }) => noticed === undefined) ?? [];

/** The engine's id for a finding is a hash of what it saw. */
export const isSameAs =
  (seen: EngineFinding) =>
  ({ fingerprint }: Finding): boolean =>
    fingerprint === seen.id;

/** What the engine sees in the newest tree, and the track either lacks or takes for resolved. */
export const findingsToRaise = (track: Track): EngineFinding[] =>
  examinationOf(track)?.findings.filter((seen) => {
    const known = track.findings.find(isSameAs(seen));
    // An evaluator cannot reject a finding: its pass is its ruling.
    return !known || (known.status === 'resolved' && !isEvaluated(track));
  }) ?? [];

const describeHunks = (hunks: readonly Hunk[]): string => listed(hunks.map(({ file, line }) => `${file}:${line}`));

/** What was learnt about the newest tree's tests, as sentences. */
export function evidenceOf(track: Track): string[] {
  const examination = examinationOf(track);
  const proving = examination?.proving.map(labelOf) ?? [];
  const [untested, untried] = [untestedIn(examination), untriedIn(examination)];
  return [
    proving.length > 0 && `Tests that fail without the change and pass with it: ${listed(proving)}`,
    untested.length > 0 && `No test notices when these hunks are taken out: ${describeHunks(untested)}`,
    untried.length > 0 && `There was no time to try these hunks: ${describeHunks(untried)}`,
  ].filter((sentence) => sentence !== false);
}
