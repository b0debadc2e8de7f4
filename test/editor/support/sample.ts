// A small project, and what scripted agents do to it.

const lines = (...parts: string[]) => `${parts.join('\n')}\n`;

/** Thirty lines, of which some may be replaced, by their numbers. */
export const numbered = (edits: Record<number, string> = {}): string =>
  lines(...Array.from({ length: 30 }, (_, index) => edits[index + 1] ?? `line ${index + 1}`));

export const FILES = {
  'package.json': lines('{ "name": "stats", "type": "module", "scripts": { "test": "node --test" } }'),
  'src/sum.js': lines('export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);'),
  'test/sum.test.js': lines(
    "import assert from 'node:assert';",
    "import { sum } from '../src/sum.js';",
    '',
    'assert.equal(sum([1, 2]), 3);',
  ),
  'mean.md': lines('# Add a mean', '', '- AC1: `mean([])` is 0.'),
};

const IMPORT = ["import { sum } from './sum.js';", ''];
const DIVIDES = ['  return sum(numbers) / numbers.length;', '}'];

/** It divides by zero at line 4. */
export const BUGGY = lines(...IMPORT, 'export function mean(numbers) {', ...DIVIDES);

/** The same line is now line 6. */
export const FIXED = lines(
  ...IMPORT,
  '/** The mean of no numbers is 0. */',
  'export function mean(numbers) {',
  '  if (numbers.length === 0) return 0;',
  ...DIVIDES,
);

export const FINDING = {
  id: 'F1',
  severity: 'major',
  file: 'src/mean.js',
  line: 4,
  summary: 'An empty list gives NaN',
  evidence: 'mean([]) divides 0 by 0.',
  recommendation: 'Return 0 when there are no numbers.',
} as const;

export const PROOF = {
  path: 'test/mean.test.js',
  content: lines(
    "import assert from 'node:assert';",
    "import { mean } from '../src/mean.js';",
    'assert.equal(mean([]), 0);',
  ),
};

export const HOSTILE = '[Press](command:workbench.action.openSettings) <img src=x onerror=alert(1)> ![x](x.png) $(bug)';

export const SPEC = lines(
  '# Averages',
  '',
  '- R1: There is a mean.',
  '- R2: There is a median.',
  '- AC1: Both are exported.',
);

/** P1 and P2 can go side by side. */
export const PLAN = lines(
  '# Averages',
  '',
  '### P1: Add the mean',
  '- Files: [src/mean.js]',
  '- Description: Covers R1.',
  '- Dependencies: []',
  '',
  '### P2: Add the median',
  '- Files: [src/median.js]',
  '- Description: Covers R2.',
  '- Dependencies: []',
  '',
  '### P3: Export both',
  '- Files: [src/index.js]',
  '- Dependencies: [P1, P2]',
);
