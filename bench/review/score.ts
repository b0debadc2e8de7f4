import { isSerious } from '../../src/model/intake.js';
import { sumUsage } from '../../src/model/usage.js';
import type { Case } from './cases.js';
import { idOf, type Label } from './labels.js';
import type { Review } from './review.js';

const share = <Item>(items: readonly Item[], holds: (item: Item) => boolean): string =>
  `${items.filter(holds).length}/${items.length}`;

/** One column of the table. A case with no review counts only in the row that says so. */
export function score(
  cases: readonly Case[],
  reviewOf: (each: Case) => Review | undefined,
  labels: ReadonlyMap<string, Label>,
): Record<string, string> {
  const reviewed = cases.flatMap((each) => {
    const review = reviewOf(each);
    if (!review) return [];
    const findings = review.findings.map((it) => ({ blocks: isSerious(it), label: labels.get(idOf(each, it)) }));
    return { isFaulty: each.fault !== undefined, findings, blocking: findings.filter(({ blocks }) => blocks), review };
  });
  const faulty = reviewed.filter(({ isFaulty }) => isFaulty);
  const clean = reviewed.filter(({ isFaulty }) => !isFaulty);
  const isKnown = ({ label }: { label?: Label }) => label === 'known';
  const usage = sumUsage(reviewed.map(({ review }) => review.usage ?? undefined));
  return {
    'Known fault blocked': share(faulty, ({ blocking }) => blocking.some(isKnown)),
    'Known fault named': share(faulty, ({ findings }) => findings.some(isKnown)),
    'Blocking findings true': share(
      reviewed.flatMap(({ blocking }) => blocking),
      ({ label }) => label === 'known' || label === 'real',
    ),
    'Controls blocked': share(clean, ({ blocking }) => blocking.length > 0),
    'No verdict': `${cases.length - reviewed.length}/${cases.length}`,
    Tokens: usage.input_tokens === undefined ? 'not reported' : String(usage.input_tokens + (usage.output_tokens ?? 0)),
  };
}

export function table(title: string, columns: ReadonlyMap<string, Record<string, string>>): string {
  const scores = [...columns.values()];
  const rows = Object.keys(scores[0] ?? {}).map((row) => [row, ...scores.map((cells) => cells[row] ?? '')]);
  return [[title, ...columns.keys()], ...rows]
    .map(([row = '', ...cells]) => row.padEnd(24) + cells.map((cell) => cell.padStart(15)).join(''))
    .join('\n');
}
