// Remembers what a dismissal was about, and finds out which dismissals still hold.
import { namesCriterion } from '../model/criteria-verdicts.js';
import { remarksOfDismissals, type Dismissal } from '../model/dismissal.js';
import type { Finding, RaisedFinding, Remark } from '../model/finding.js';
import type { CodeVersion } from '../model/job.js';
import { criteriaFor } from '../model/criteria.js';
import { headOf, type Track } from '../model/state.js';
import { hashOf } from '../store/hash.js';
import { readMemory, updateMemory } from '../store/memory.js';
import type { Run } from './run.js';

/** How many lines on each side of a finding's own are the code that it is about. */
const LINES_AROUND = 3;

const remembered = (run: Run): Dismissal[] => readMemory(run.repository.commonDir).dismissals;

/** Without indentation and line ends, which change nothing that a finding is about. */
async function linesOf(run: Run, commit: string, file: string): Promise<string[]> {
  const text = await run.repository.reader(commit)(file);
  return text === undefined
    ? []
    : text
        .trimEnd()
        .split('\n')
        .map((line) => line.trim());
}

function scopeOf({ state: { job } }: Run, track: Track, { tree }: CodeVersion): string {
  const hasSpec = job.workflow !== 'review' || job.plan !== undefined;
  return hashOf(hasSpec ? track.task : tree);
}

function codeAt(lines: readonly string[], line: number | undefined): Dismissal['code'] {
  if (line === undefined || line > lines.length) return { hash: hashOf(lines) };
  const around = { before: Math.min(LINES_AROUND, line - 1), after: Math.min(LINES_AROUND, lines.length - line) };
  return { hash: hashOf(lines.slice(line - 1 - around.before, line + around.after)), around };
}

async function subjectOf(run: Run, track: Track, finding: Finding): Promise<Partial<Dismissal>> {
  const { fingerprint, origin, file, line, commit } = finding;
  if (origin === 'engine') return { fingerprint };
  const isAboutSpec = file === undefined || criteriaFor(track).some(({ id }) => namesCriterion(finding, id));
  return {
    code: file === undefined ? undefined : codeAt(await linesOf(run, commit, file), line),
    scope: isAboutSpec ? scopeOf(run, track, headOf(track)) : undefined,
  };
}

/** Returns the dismissal's id. */
export async function rememberDismissal(run: Run, track: Track, finding: Finding, reason: string): Promise<string> {
  const { severity, file, line, summary, evidence } = finding;
  const about = { file, line, summary, evidence, ...(await subjectOf(run, track, finding)) };
  const id = `D-${hashOf(about).slice(0, 6)}`;
  await updateMemory(run.repository.commonDir, ({ dismissals }) => ({
    dismissals: [...dismissals.filter((it) => it.id !== id), { id, severity, ...about, reason }],
  }));
  return id;
}

/** The dismissal at the line where its code is now. Undefined if that code has changed. */
function locate(dismissal: Dismissal, lines: readonly string[]): Dismissal | undefined {
  const { code, line: was = 1 } = dismissal;
  if (!code) return dismissal;
  if (!code.around) return hashOf(lines) === code.hash ? dismissal : undefined;
  const { before, after } = code.around;
  const [line] = lines
    .map((_text, index) => index + 1)
    .sort((a, b) => Math.abs(a - was) - Math.abs(b - was))
    .filter((it) => it > before && hashOf(lines.slice(it - 1 - before, it + after)) === code.hash);
  return line === undefined ? undefined : { ...dismissal, line, lastLine: lines.length };
}

/** The dismissals that hold for a commit of this track, of those about these files or about no file. */
export async function dismissalsFor(
  run: Run,
  track: Track,
  at: CodeVersion,
  about: readonly { file?: string }[],
): Promise<Dismissal[]> {
  const scope = scopeOf(run, track, at);
  const inScope = remembered(run).filter((it) => it.fingerprint === undefined && (it.scope ?? scope) === scope);
  const holding = inScope.filter(({ file }) => file === undefined);
  for (const file of new Set(about.flatMap((it) => it.file ?? []))) {
    const dismissals = inScope.filter((it) => it.file === file);
    const lines = dismissals.length > 0 ? await linesOf(run, at.commit, file) : [];
    holding.push(...dismissals.flatMap((it) => locate(it, lines) ?? []));
  }
  return holding;
}

export function dismissedEngineFindings(run: Run, findings: readonly RaisedFinding[]): Remark[] {
  const own = findings.filter(({ origin }) => origin === 'engine');
  return own.length > 0 ? remarksOfDismissals(remembered(run), own) : [];
}
