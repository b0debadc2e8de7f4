import { loadPersona } from '../agents/personas.js';
import { headingOf, type Section } from '../agents/prompt.js';
import { isOpen, type Finding } from '../model/finding.js';
import { gatesOf } from '../model/gates.js';
import { readCritiques } from '../model/readings.js';
import { commandsOf } from '../model/seating.js';
import type { Settings } from '../model/settings.js';
import { criteriaFor } from '../model/criteria.js';
import { headOf, roundOf, type Track } from '../model/state.js';
import { isDocument, traitsOf } from '../model/track-kinds.js';
import { callAgent } from './call/call.js';
import { seatCommand } from './call/choose-agent.js';
import { partsOf } from './coverage.js';
import { dismissalsFor } from './dismissals.js';
import { failedBefore } from './gates/sections.js';
import { allFinished, type Run } from './run.js';
import {
  background,
  claims,
  criteriaSection,
  findingsSection,
  intent,
  language,
  leftOutSection,
  repositoryRules,
  settledSection,
} from './sections.js';
import { recordVerdict } from './verdict.js';

/** The review seat's members, each with a name of its own. A seat that the registry fills has one, with no command. */
export function panelOf(settings: Settings): { command?: string; name?: string }[] {
  const commands = commandsOf(settings, 'review');
  if (commands.length < 2) return [{}];
  const names = commands.map((command) => seatCommand(command).name);
  return commands.map((command, index) => {
    const name = names[index] ?? '';
    return { command, name: names.filter((it) => it === name).length > 1 ? `${name} ${index + 1}` : name };
  });
}

/** The first review of a change: every member of the panel, through every lens, on every part, side by side. */
export async function critique(run: Run, track: Track): Promise<void> {
  const { settings, job } = run.state;
  const at = headOf(track);
  const panel = panelOf(settings);
  const [changes, common] = await Promise.all([run.diff(track.base, at), commonSections(run, track)]);
  const challenges = traitsOf(track).reviewer === 'challenger' || (job.workflow === 'review' && job.target === 'plan');
  const lenses = settings.lenses.length > 0 && !isDocument(track) ? settings.lenses : [undefined];
  const parts = partsOf(changes, settings);
  const criteria = criteriaFor(track);
  const engineFindings = track.findings.filter((it) => isOpen(it) && (it.origin === 'engine' || it.postedEarlier));
  const partWith = ({ file = '' }: Finding) => parts.find((paths) => paths?.includes(file)) ?? parts[0];

  const calls = panel.flatMap(({ command, name }, member) =>
    lenses.flatMap((lens) =>
      parts.map(async (only) => {
        const sent = engineFindings.filter((finding) => partWith(finding) === only);
        const { reply, by } = await callAgent(run, {
          role: challenges ? 'challenger' : 'critic',
          kind: 'critique',
          track,
          round: roundOf(track),
          at,
          command,
          criteria,
          engineFindings: sent,
          key: [member, lens?.name, only],
          converse: member === 0 && lens === lenses[0] && !only,
          sections: [
            ...common,
            criteriaSection(track, criteria),
            ...(await lensSection(run, lens)),
            failedBefore(run.state, track),
            engineFindingsSection(sent.filter((it) => !it.postedEarlier)),
            earlierFindingsSection(sent.filter((it) => it.postedEarlier)),
          ],
          diff: { only },
        });
        return { reply, sent, member: name, by: `${name ?? by}${lens ? ` (${lens.name})` : ''}` };
      }),
    ),
  );
  const critiques = await allFinished(calls);
  const reading = readCritiques(critiques, { commit: at.commit, criteria: criteria.map(({ id }) => id) });
  const summary = critiques
    .flatMap(({ by, reply }) => (reply.summary ? `${critiques.length > 1 ? `${by}: ` : ''}${reply.summary}` : []))
    .join('\n\n');
  await recordVerdict(run, track, at, reading, {
    role: 'critic',
    by: [...new Set(critiques.map(({ by }) => by))],
    summary,
    criteria: reading.criteria,
  });
}

/** What every critic of a change is told. */
async function commonSections(run: Run, track: Track): Promise<Section[]> {
  const at = headOf(track);
  const [rules, changes] = await Promise.all([repositoryRules(run), run.diff(track.base, at)]);
  const files = changes.map(({ path }) => ({ file: path }));
  const dismissals = await dismissalsFor(run, track, at, files);
  return [
    rules,
    language(run.state),
    proofs(run, track),
    background(track),
    intent(run.state),
    claims(track),
    leftOutSection(track),
    {
      title: 'The user has dismissed these before',
      says: 'Do not raise them again. The same fault at another place is a new finding.',
      data: dismissals.map((it) => `${headingOf({ ...it, id: undefined })} (${it.reason})`).join('\n'),
    },
    settledSection(track),
  ];
}

const engineFindingsSection = (findings: readonly Finding[]): Section => ({
  ...findingsSection("The engine's own findings", findings),
  says: 'The engine raised these by rule, and cannot tell an honest change from a careless one. Give each a result, and do not repeat it among your findings. Say "rejected" if the change is right to do this, as when a test goes with the feature that it tested. Say "disputed" if it must be mended.',
});

const earlierFindingsSection = (findings: readonly Finding[]): Section => ({
  ...findingsSection('Still open from an earlier review of this pull request', findings),
  says: 'Look at each in the files as they are now, give it a result, and do not repeat it among your findings. Say "resolved" if it is mended, "rejected" if it was wrong, and "disputed" if it still holds.',
});

async function lensSection(run: Run, lens: Settings['lenses'][number] | undefined): Promise<Section[]> {
  if (!lens) return [];
  const text = lens.text ?? (await loadPersona(`lenses/${lens.name}`, (path) => run.trustedFile(path)));
  return [
    {
      title: `Your lens: ${lens.name}`,
      says: `Give this your main attention, and still report any grave fault that you see.\n\n${text}`,
    },
  ];
}

function proofs(run: Run, track: Track): Section {
  const gate = gatesOf(run.state, track).find(({ kind }) => kind === 'test');
  if (!gate) return { title: 'Proofs', says: 'No test gate runs here, so give no proofs.' };
  return {
    title: 'Proofs',
    says: "Where you can, give a blocker or a major finding a proof: one new test file, in the project's style and where its runner finds it, that fails now because of the fault and will pass once it is fixed. The engine will run it with this test gate:",
    data: gate.command,
  };
}
