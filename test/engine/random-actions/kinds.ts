// A run of each kind of track, with agents that write lines which nobody else writes.
import type { Project, Script, Turn } from '../../support/project.js';
import { approves, disputes, fault, objects, resolves } from '../../support/project.js';

export const NOTES = Array.from({ length: 30 }, (_, index) => `note ${index}\n`).join('');

/** The gate fails while any file has a line that starts with this. */
export const BREAKS_GATE = 'broken';

const replaceNotes = (...numbers: number[]) =>
  `fs.writeFileSync('notes.txt', fs.readFileSync('notes.txt', 'utf8').replace(/^note (${numbers.join('|')})$/gm, 'built $1'));`;

const SPEC = '# Mottoes\n\n- R1: There is a motto.\n\n- AC1: The motto exists.\n';
const PLAN = '### P1: One\n- Dependencies: none\n- Covers R1 and AC1.\n\n### P2: Two\n- Dependencies: P1\n';

export interface Kind {
  /** Sets the repository up, and returns the command that starts the run. */
  start(project: Project): string[];
  /** A file of the change, which fixes and the user's edits add to. */
  file: string;
  builders?: Script;
  isDocument?: boolean;
  /** It lands as uncommitted edits. */
  isUncommitted?: boolean;
}

const stepBuilder: Turn = {
  write: { 'step-{step}.txt': 'step {step}\n' },
  js: `if (String(context.step).endsWith('1')) { ${replaceNotes(2, 25)} }`,
};

export const KINDS: Record<string, Kind> = {
  code: {
    start: () => ['run', 'Add a motto'],
    file: 'motto.txt',
    builders: { builder: { write: { 'motto.txt': 'slow\n', 'extra.txt': 'extra\n' }, js: replaceNotes(2, 14, 25) } },
  },
  'steps of a plan': {
    start: (p) => ['run', '--plan', p.write('../plan.md', PLAN)],
    file: 'step-P1.txt',
    builders: { builder: stepBuilder },
  },
  deliverables: {
    start(p) {
      p.write('.adveloop/.gitignore', '*\n');
      p.write('.adveloop/deliverables.md', '## 1. One\n\nIt works.\n\n## 2. Two\n\nIt works too.\n');
      return ['deliver'];
    },
    file: 'step-1.txt',
    builders: { builder: stepBuilder },
  },
  'an existing branch': {
    start(p) {
      p.git('switch', '--quiet', '--create', 'topic');
      p.commit({ 'motto.txt': 'slow\n' });
      return ['review', '--base', 'main', '--fix'];
    },
    file: 'motto.txt',
    builders: { 'critic@0': objects(fault('A')) },
  },
  'uncommitted work': {
    start(p) {
      p.write('motto.txt', 'slow\n');
      return ['review', '--fix'];
    },
    file: 'motto.txt',
    builders: { 'critic@0': objects(fault('A')) },
    isUncommitted: true,
  },
  'a spec': {
    start: () => ['spec', '--brief', 'Mottoes are wanted'],
    file: 'spec.md',
    builders: { 'spec-writer@0': { write: { 'spec.md': SPEC } } },
    isDocument: true,
  },
  'a plan': {
    start: (p) => ['plan', '--spec', p.write('../wanted.md', SPEC)],
    file: 'plan.md',
    builders: { 'plan-writer@0': { write: { 'plan.md': PLAN } } },
    isDocument: true,
  },
};

export interface Mood {
  /** The reviewers object, whatever they are shown. */
  isStubborn: boolean;
  /** The fixer leaves conflict markers and broken lines where they are. */
  isCareless: boolean;
}

export function scriptFor({ file, builders }: Kind, { isStubborn, isCareless }: Mood): Script {
  const mend = `for (const name of fs.readdirSync('.').filter((it) => /\\.(txt|md)$/.test(it)))
    fs.writeFileSync(name, fs.readFileSync(name, 'utf8').replace(/^([<=>]{7}|${BREAKS_GATE}).*\\n/gm, ''));`;
  const fixer: Turn = { append: { [file]: 'fixed by {pid}\n' }, js: isCareless ? undefined : mend };
  const critic = isStubborn ? objects(fault('S', { file })) : approves;
  const { builder = fixer, ...first } = builders ?? {};
  return {
    'builder@0': builder,
    builder: fixer,
    fixer,
    'spec-writer': fixer,
    'plan-writer': fixer,
    critic,
    challenger: critic,
    verifier: isStubborn ? disputes : resolves,
    evaluator: { say: { passed: !isStubborn, evidence: 'Ran it.' } },
    ...first,
  };
}
