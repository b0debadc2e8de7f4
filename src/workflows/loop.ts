import type { Outcome } from '../model/outcome.js';
import { MAIN } from '../model/state.js';
import { maskSecrets } from '../project/secrets.js';
import { titleOf } from '../model/title.js';
import type { Run } from '../moves/run.js';
import { openTrack } from '../moves/tracks.js';
import { converge } from './converge.js';

export async function loop(run: Run, spec: string): Promise<Outcome> {
  const { origin, settings } = run.state;
  const title = titleOf(maskSecrets(spec)) || settings.feature;
  return converge(
    run,
    await openTrack(run, { id: MAIN, kind: 'code', title, task: spec, base: origin.base, builtOn: [] }),
  );
}
