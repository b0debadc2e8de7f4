// The commands that a run's gates run: those that were given, else those that are detected.
import { posix, relative, sep } from 'node:path';
import { foldersOf } from '../../git/trees.js';
import type { Flags, Gate } from '../../model/settings.js';
import { detectGates } from '../../project/detect.js';
import type { Gates } from '../../project/gates/detector.js';
import { quoted } from '../../project/shell.js';
import { literal } from '../../project/text.js';
import type { Base } from './base.js';

/** Work under review, or uncommitted work, may bring a gate that its base lacks; it cannot take one away. */
export async function gatesFor(
  { buildCmd, testCmd }: Flags,
  flags: Flags,
  versions: readonly Base[],
  workdir: string,
): Promise<Gate[]> {
  const detected: Gates = {};
  for (const version of buildCmd === undefined || testCmd === undefined ? versions : [])
    Object.assign(detected, await detectIn(version, workdir));
  return (
    [
      ['build', buildCmd],
      ['test', testCmd],
    ] as const
  ).flatMap(([name, given]) => {
    const command = given ?? detected[name];
    const givenBy = flags[`${name}Cmd`] === undefined ? 'configuration' : 'flag';
    return command?.trim() ? { name, kind: name, command, source: given === undefined ? 'detected' : givenBy } : [];
  });
}

/** The root's gates; if it has no tests, those of the nearest project around the workdir that has. */
async function detectIn(base: Base, workdir: string): Promise<Gates> {
  const detect = async (folder: string) =>
    detectGates(await base.namesIn(folder), (path) =>
      base.bytes(posix.join(folder, path)).then((it) => it && new TextDecoder().decode(it)),
    );
  const atRoot = await detect('.');
  const around = foldersOf(`${relative(base.checkout, workdir).replaceAll(sep, '/')}/`).filter(Boolean);
  for (const folder of atRoot.test === undefined ? around.reverse() : []) {
    const { build, test } = await detect(folder);
    const there = (line: string) => `cd ${quoted(`./${folder}`)} && ${line}`;
    if (test !== undefined)
      return { ...atRoot, ...(build !== undefined && { build: there(build) }), test: there(test) };
  }
  return atRoot;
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
