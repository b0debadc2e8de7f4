// The commands that a run's gates run: those that were given, else those that are detected.
import { posix, relative, sep } from 'node:path';
import { splitGate } from '../../model/flags.js';
import type { Flags, Gate } from '../../model/settings.js';
import { type Detection, detectGates } from '../../project/detect.js';
import type { GivenGate } from '../../project/gates/given.js';
import { literal } from '../../project/text.js';
import type { Base } from './base.js';

function gatesIn({ buildCmd, testCmd, gate = [] }: Flags, source: Gate['source']): GivenGate[] {
  return [
    ...(buildCmd === undefined ? [] : [{ name: 'build', line: buildCmd, source, forAll: 'build' as const }]),
    ...(testCmd === undefined ? [] : [{ name: 'test', line: testCmd, source, forAll: 'test' as const }]),
    ...gate.map((text) => ({ ...splitGate(text), source })),
  ];
}

interface Request {
  /** From the weakest to the strongest. Each changes the gates that it names, and leaves the others. */
  configured: readonly Flags[];
  flags: Flags;
  base: Base;
  work?: Base | undefined;
  workdir: string;
}

export async function gatesFor({
  configured,
  flags,
  base,
  work,
  workdir,
}: Request): Promise<Detection & { notices: string[] }> {
  const given = [...configured.flatMap((layer) => gatesIn(layer, 'configuration')), ...gatesIn(flags, 'flag')];
  const notices: string[] = [];
  for (const gate of given) {
    const line = await awayFromCheckout(gate.line, work ?? base);
    if (line !== gate.line) notices.push(`The ${gate.name} gate names your checkout, so it runs as: ${line}`);
    gate.line = line;
  }
  const folder = relative(base.checkout, workdir).replaceAll(sep, '/') || '.';
  const versions = work === undefined || work.tree === base.tree ? ([base] as const) : ([base, work] as const);
  return { ...(await detectGates(versions, folder.startsWith('..') ? '.' : folder, given)), notices };
}

/** A gate that names the checkout, or what is committed there, would check the user's files in place of the change. */
export async function awayFromCheckout(line: string, base: Base): Promise<string> {
  const spelled = base.checkout.split(sep).map(literal).join('[\\\\/]');
  const paths = new RegExp(String.raw`(?<![\w./\\-])${spelled}(?=$|[\s"';&|)]|[\\/]([^\s"';&|)]*))`, 'g');
  const isCommitted = async (inside = '') => {
    const path = posix.normalize(inside.replaceAll('\\', '/').replace(/[^/]*[*?{].*|::.*/, '')).replace(/\/$/, '');
    return path === '.' || (await base.namesIn(posix.dirname(path))).includes(posix.basename(path));
  };
  const committed = await Promise.all([...line.matchAll(paths)].map(([, inside]) => isCommitted(inside)));
  return line.replace(paths, (checkout) => (committed.shift() ? '.' : checkout));
}
