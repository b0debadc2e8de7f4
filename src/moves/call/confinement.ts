import type { Rights } from '../../model/roles.js';
import { saveUserConfig } from '../../store/configuration.js';
import { answerOrPause } from '../ask.js';
import type { Run } from '../run.js';
import type { Seated } from './choose-agent.js';

/** Where neither we nor the agent have a sandbox for its shell, the user chooses once. What --yes chose is not kept for later runs. */
export async function confinementFor(
  run: Run,
  { adapter, words }: Seated,
  rights: Rights,
): Promise<'no-shell' | 'none' | undefined> {
  const { settings } = run.state;
  if (rights === 'read' || !adapter.abilities(words).unsandboxed || settings.confinement) return settings.confinement;
  const system = await run.sandbox();
  if (system.works) return undefined;
  const { choice } = answerOrPause(run, {
    id: 'confinement',
    text: `${adapter.name} has no sandbox for its shell, and there is none here (${system.reason}). So its commands could change anything that you can. ${system.remedy}`,
    choices: [
      { id: 'no-shell', label: 'Let it edit files, without a shell' },
      { id: 'none', label: 'Give it a shell, and switch the sandbox off' },
    ],
    recommended: 'no-shell',
  });
  const confinement = choice === 'none' ? 'none' : 'no-shell';
  if (!settings.yes) await saveUserConfig({ confinement });
  return confinement;
}
