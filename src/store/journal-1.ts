// Reads the events of journal format 1 as today's. Each stays one event, since calls are known by positions in the journal.
import * as z from 'zod';
import { JOURNAL_VERSION } from '../model/events.js';
import { MAIN } from '../model/state.js';

const text = z.string();

/** The whole change had no id. */
const track = text.transform((id) => id || MAIN);

const outcome = z.object({ verdict: text, reason: text }).transform(({ verdict, reason }) => {
  const [, code, message] = /^([A-Z_]+): (.*)$/s.exec(reason) ?? [];
  // Running out of providers counted as a rejection.
  return { verdict: code === 'NO_PROVIDER' ? 'ERROR' : verdict, code, message };
});

/** A critic's lens stood in brackets after its name. */
const findings = z.array(
  z
    .looseObject({ raisedBy: z.array(text) })
    .transform((finding) => ({ ...finding, members: finding.raisedBy.map((by) => by.replace(/ \(.*\)$/, '')) })),
);

const landing = z
  .looseObject({ uncommitted: z.boolean(), steps: z.looseObject({ tree: text }).optional() })
  .transform((it) => ({ ...it, target: it.uncommitted ? 'edits' : 'branch', upTo: it.steps?.tree }));

const gate = z.object({ name: z.enum(['build', 'test']), command: text, detected: z.boolean() });

const configuration = z.looseObject({
  flags: z.looseObject({}),
  settings: z.looseObject({ gates: z.array(gate), noMerge: z.boolean().optional(), wait: z.boolean().optional() }),
});

function upgradeConfiguration<Event extends z.infer<typeof configuration>>(event: Event) {
  const { flags, settings } = event;
  const gates = settings.gates.map(({ name, command, detected }) => {
    const given = flags[`${name}Cmd`] === undefined ? 'configuration' : 'flag';
    return { name, kind: name, command, source: detected ? 'detected' : given };
  });
  // The front end's defaults were not stored apart, and these two are all that it had.
  const frontEnd = { defaults: { noMerge: settings.noMerge, wait: settings.wait } };
  return { ...event, frontEnd, settings: { ...settings, gates } };
}

const origin = z
  .looseObject({ snapshot: z.boolean() })
  .transform((it) => ({ ...it, target: it.snapshot ? 'edits' : 'branch' }));

const call = z
  .looseObject({ track, placement: z.unknown().optional() })
  .transform((it) => ({ ...it, providerChoice: it.placement }));

/** The result of a call or of a join. */
const remembered = z.looseObject({ point: z.looseObject({}) }).transform((it) => ({ ...it, version: it.point }));

const UPGRADES: Partial<Record<string, z.ZodType>> = {
  created: configuration
    .extend({ origin })
    .transform((event) => ({ ...upgradeConfiguration(event), version: JOURNAL_VERSION })),
  configured: configuration.transform(upgradeConfiguration),
  ended: z.looseObject({ outcome }),
  remembered: z.looseObject({ value: remembered.or(z.unknown()) }),
  opened: z.looseObject({ opening: z.looseObject({ id: track }) }),
  revised: z.looseObject({ track, findings }),
  reviewed: z.looseObject({ track, findings }),
  raised: z.looseObject({ track, findings }),
  remarked: z.looseObject({ track }),
  settled: z.looseObject({ track, outcome }),
  reopened: z.looseObject({ track }),
  'call-started': z.looseObject({ call }),
  'gate-started': z.looseObject({
    gate: z.looseObject({ track, name: text }).transform((it) => ({ ...it, kind: it.name })),
  }),
  'landing-prepared': z.looseObject({ landing }),
  landed: z.looseObject({ landing }),
};

const typed = z.object({ type: text });

export const upgradeFromJournal1 = (event: unknown): unknown =>
  UPGRADES[typed.parse(event).type]?.parse(event) ?? event;
