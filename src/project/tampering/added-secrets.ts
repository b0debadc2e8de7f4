import { counted, listed } from '../../model/words.js';
import { secretsIn, type Secret } from '../secrets.js';
import { linesOf, type PatchLine } from './patch.js';
import type { Sign, Subject } from './sign.js';

type Found = Secret & { line: number };

/** A key spans lines, so they are searched as one text. */
function secretsOn(lines: readonly PatchLine[]): Found[] {
  let index = 0;
  let end = lines[0]?.text.length ?? 0;
  return secretsIn(lines.map(({ text }) => text).join('\n'))
    .filter(({ doubtful }) => !doubtful)
    .map((secret) => {
      while (secret.at > end) end += (lines[++index]?.text.length ?? 0) + 1;
      return { ...secret, value: secret.value.replace(/\s/g, ''), line: lines[index]?.line ?? 0 };
    });
}

/** Enough to tell a made-up value from a real one, and too little to use. */
const startOf = (value: string): string => value.slice(0, Math.min(8, Math.floor(value.length / 4)));

export function addedSecrets({ changes }: Subject): Sign[] {
  const files = changes.map(({ path, patch }) => ({ file: path, ...linesOf(patch) }));
  const added = files.map(({ file, added: lines }) => ({ file, secrets: secretsOn(lines) }));
  if (added.every(({ secrets }) => secrets.length === 0)) return [];
  // A secret that only moved, or whose line was reformatted, was not added.
  const old = new Set(files.flatMap(({ removed }) => secretsOn(removed)).map(({ value }) => value));

  return added.flatMap(({ file, secrets }): Sign[] => {
    const found = secrets.filter(({ value }) => !old.has(value));
    const places = found
      .filter(({ line }, index) => line !== found[index - 1]?.line)
      .map(({ line, kind, value }) => `line ${line} (${kind}, starts with "${startOf(value)}")`);
    if (places.length === 0) return [];
    return [
      {
        kind: 'secret',
        identity: [...new Set(found.map(({ value }) => value))].sort(),
        file,
        line: found[0]?.line,
        summary: `The change adds what looks like ${places.length === 1 ? 'a secret' : counted(places.length, 'secret')}`,
        evidence: `See ${listed(places)}. The rest of the value is not repeated here.`,
        recommendation:
          'Read it from the environment or from an ignored file. If it is real, replace it at its issuer.',
      },
    ];
  });
}
