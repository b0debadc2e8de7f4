import fc from 'fast-check';
import { messageOf } from '../../../src/model/errors.js';
import { Project } from '../../support/project.js';
import { KINDS, NOTES } from './kinds.js';
import { User } from './user.js';

const TURNS = 12;
const SEQUENCES = Number(process.env.FUZZ_RUNS ?? 2);
const SEED = Number(process.env.FUZZ_SEED ?? 11);

const dice = fc.array(fc.noBias(fc.nat(9999)), { minLength: TURNS * 8, maxLength: TURNS * 8 });

describe('any sequence of offered actions is taken, and lands only what was shown and allowed', () => {
  for (const [index, [name, kind]] of Object.entries(KINDS).entries()) {
    it(name, async () => {
      const property = fc.asyncProperty(dice, async (thrown) => {
        const project = new Project({ files: { 'notes.txt': NOTES } });
        const user = new User(project, kind, [...thrown]);
        try {
          await user.play(TURNS);
        } catch (error) {
          throw new Error(`${user.log.join('\n')}\n${messageOf(error)}`, { cause: error });
        } finally {
          await project.dispose();
        }
      });
      await fc.assert(property, {
        seed: SEED + index,
        numRuns: SEQUENCES,
        endOnFailure: true,
        includeErrorInReport: true,
      });
    }).timeout(SEQUENCES * 120_000);
  }
});
