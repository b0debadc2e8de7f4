import type { FileChange } from '../model/change.js';
import { labelOf, unmatched, type Test } from '../model/test-results.js';

const ran = ({ status }: Test): boolean => status === 'passed' || status === 'failed';

/** The tests that ran before a change and do not run after it, less those that were only moved or renamed. */
export function removedTests(before: readonly Test[], after: readonly Test[], changes: readonly FileChange[]): Test[] {
  const [old, now] = [before.filter(ran), after.filter(ran)];
  const missing = unmatched(old, now, labelOf);
  const newcomers = unmatched(now, old, labelOf);

  const nameOf = ({ name }: Test) => name;
  const notMoved = unmatched(missing, newcomers, nameOf);
  const spare = unmatched(newcomers, missing, nameOf);

  // A skipped test still has its name. Any other may live on under a new one, in its own file or where that went.
  const skipped = new Set(after.filter(({ status }) => status === 'skipped').map(labelOf));
  const edited = new Set(changes.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const placeOf = ({ file = '' }: Test) => (edited.has(file) ? 'among the edited files' : `in ${file}`);
  const gone = notMoved.filter((test) => !skipped.has(labelOf(test)));
  return [...notMoved.filter((test) => skipped.has(labelOf(test))), ...unmatched(gone, spare, placeOf)];
}
