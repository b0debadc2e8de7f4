// Results that outlast a run, so that the base is tested once for each tree.
import type { Gate } from '../../model/settings.js';
import type { Test } from '../../model/test-results.js';
import { storedResult, storeResult, type StoredResult } from '../../store/gate-results.js';
import { hashOf } from '../../store/hash.js';
import type { Run } from '../run.js';
import type { Executed } from './execute.js';

/** Tools and services change under a tree, so an old pass says little. */
const FRESH_MS = 24 * 60 * 60_000;

const keyOf = ({ state: { settings } }: Run, { command }: Gate, tree: string): string =>
  hashOf(tree, command, settings.setupCmd, settings.copy);

export function keepResult(run: Run, gate: Gate, tree: string, { end, tests }: Executed): void {
  if (gate.source === 'flag' && !tests) return;
  const names = tests?.map(({ message, ...test }) => test);
  // What a gate rewrites is not kept here, so such a run cannot stand in for another.
  const passed = end.passed && !end.rewrote;
  storeResult(run.repository.commonDir, keyOf(run, gate, tree), { at: Date.now(), passed, tests: names });
}

/** Every test of the gate's last whole run on a tree. */
export const testsOn = (run: Run, gate: Gate, tree: string): Test[] | undefined =>
  storedResult(run.repository.commonDir, keyOf(run, gate, tree))?.tests;

export function earlierPass(run: Run, gate: Gate, tree: string): StoredResult | undefined {
  const result = storedResult(run.repository.commonDir, keyOf(run, gate, tree));
  return result?.passed && Date.now() - result.at < FRESH_MS ? result : undefined;
}
