import assert from 'node:assert/strict';
import fc from 'fast-check';
import { approvalOf, objectionsToLanding } from '../../../src/model/approval.js';
import { isApproved } from '../../../src/model/outcome.js';
import { headOf } from '../../../src/model/state.js';
import { GATES, Simulation } from './simulation.js';

const RUNS = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) };
const dice = fc.array(fc.nat(119), { minLength: 150, maxLength: 150 });
const loops = fc.nat(4);

const passedOn = ({ ledger }: Simulation, tree: string) =>
  GATES.every((gate) => ledger.gates.get(`${gate}@${tree}`) === true);

function deserved(simulation: Simulation): boolean {
  const { tree } = headOf(simulation.track);
  const verdict = simulation.ledger.verdicts.at(-1);
  return passedOn(simulation, tree) && verdict?.tree === tree && verdict.clean && simulation.ledger.owed.size === 0;
}

describe('approval', () => {
  it('is never given undeserved, at any moment of any run', () => {
    const endings = new Set<string>();
    const observe = (simulation: Simulation) => {
      if (approvalOf(simulation.state, simulation.track).approved) assert.ok(deserved(simulation));
    };
    const property = fc.property(dice, loops, (thrown, maxLoops) => {
      const simulation = new Simulation(thrown, maxLoops, observe);
      const ended = simulation.play(true);
      assert.ok(ended, 'The loop did not end.');
      if (isApproved(ended.outcome)) assert.ok(deserved(simulation));
      endings.add(ended.outcome.code);
    });
    fc.assert(property, RUNS);
    assert.deepEqual([...endings].sort(), [
      'APPROVED',
      'ARBITRATED',
      'EMPTY_DIFF',
      'FINDINGS_OPEN',
      'GATE_FAILED',
      'NOT_APPROVED',
    ]);
  });

  it('lets no tree land that has not passed the gates itself, nor one from an unapproved change', () => {
    const observe = (simulation: Simulation) => {
      const { state, track } = simulation;
      for (const from of ['t1', 't2']) {
        for (const tree of ['t1', 't3', 'merged']) {
          if (objectionsToLanding(state, { sources: [{ track, tree: from }], tree }).length > 0) continue;
          assert.ok(deserved(simulation) && headOf(track).tree === from && passedOn(simulation, tree));
        }
      }
    };
    fc.assert(
      fc.property(dice, loops, (thrown, maxLoops) => void new Simulation(thrown, maxLoops, observe).play(true)),
      RUNS,
    );
  });

  it('is given whenever it is deserved, within the calls that the rounds allow', () => {
    const property = fc.property(dice, loops, (thrown, maxLoops) => {
      const simulation = new Simulation(thrown, maxLoops, () => undefined);
      const ended = simulation.play(false);
      const open = simulation.track.findings.some(({ status }) => status === 'open');
      if (deserved(simulation) && !open && headOf(simulation.track).tree !== 'base')
        assert.ok(isApproved(ended?.outcome));
      assert.ok(simulation.ledger.calls <= 2 + 2 * maxLoops + 1, `${simulation.ledger.calls} calls`);
    });
    fc.assert(property, RUNS);
  });
});
