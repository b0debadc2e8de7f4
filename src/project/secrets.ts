// The one idea of a secret: what is masked in all that leaves the machine, and what a change may not add.
import {
  assignedSecrets,
  looksRandom,
  secretsInCommand,
  secretVariables,
  type NamedValue,
} from './secrets/named-values.js';
import { SHAPES } from './secrets/shapes.js';

const MASK = '[masked]';

export interface Secret {
  kind: string;
  value: string;
  /** Where it starts in the text. */
  at: number;
  /** It may be an example, or for a local service. Masking it costs nothing, but it is no reason to hold a change. */
  doubtful: boolean;
}

/** Code that fetches a secret, which reviewers must be able to read. */
const SUBSTITUTION = /^([${<[]|%[s(]|%\w+%$)|[$#]\{|\$\(|`/;
const PLACEHOLDER =
  /example|x{8}|your[_-]|(?<![a-z\d])(test|dummy|fake|change-?me)(?![a-z\d])|^(pass(word|wd)?|secret|\*+)$/i;
const LOCAL_HOST = /^@(localhost|127\.0\.0\.1|[\w-]+|([\w-]+\.)*example\.(com|org|net))(?![\w.-])/;

/** Those in the commands anywhere in JSON data, such as `API_KEY=… npm test`. A program may print one by itself. */
export function secretsOfCommands(data: unknown): NamedValue[] {
  const commands = new Set<unknown>();
  JSON.stringify(data, (key, value: unknown) => {
    if (/(cmd|command)$/i.test(key)) for (const command of [value].flat()) commands.add(command);
    return value;
  });
  return [...commands]
    .flatMap((command) => (typeof command === 'string' ? secretsInCommand(command) : []))
    .filter(({ value }) => !SUBSTITUTION.test(value));
}

function byShape(text: string): Secret[] {
  return SHAPES.flatMap(({ kind, pattern }) =>
    [...text.matchAll(pattern)].map(({ 0: whole, 1: before = '', index }) => {
      const value = whole.slice(before.length);
      const after = text.slice(index + whole.length, index + whole.length + 300);
      return { kind, value, at: index + before.length, doubtful: PLACEHOLDER.test(value) || LOCAL_HOST.test(after) };
    }),
  );
}

function byName(text: string): Secret[] {
  return assignedSecrets(text).map(({ name, value, at }) => ({
    kind: `value of ${name}`,
    value,
    at,
    doubtful: PLACEHOLDER.test(value) || !looksRandom(value),
  }));
}

/** Each place where a known value stands, also as JSON spells it. */
function byValue(text: string, { name, value }: NamedValue): Secret[] {
  const found: Secret[] = [];
  for (const spelling of new Set([value, JSON.stringify(value).slice(1, -1)]))
    for (let at = text.indexOf(spelling); at !== -1; at = text.indexOf(spelling, at + spelling.length))
      found.push({ kind: `value of ${name}`, value: spelling, at, doubtful: false });
  return found;
}

/** In the order of the text. Two may overlap. */
export function secretsIn(text: string, known: readonly NamedValue[] = []): Secret[] {
  return [
    ...[...byShape(text), ...byName(text)].filter(({ value }) => !SUBSTITUTION.test(value)),
    ...[...secretVariables(), ...known].flatMap((named) => byValue(text, named)),
  ].sort((a, b) => a.at - b.at);
}

export function maskSecrets(text: string, known?: readonly NamedValue[]): string {
  let masked = '';
  let end = 0;
  for (const { at, value } of secretsIn(text, known)) {
    if (at >= end) masked += text.slice(end, at) + MASK;
    end = Math.max(end, at + value.length);
  }
  return masked + text.slice(end);
}

/** JSON data with the secrets in its strings masked. Data with none is returned as it is. */
export function maskedData<Data>(data: Data, known: readonly NamedValue[] = []): Data {
  const strings = new Set<string>();
  const json = JSON.stringify(data, (_key, value: unknown) => {
    if (typeof value === 'string') strings.add(value);
    return value;
  });
  if (secretsIn([...strings].join('\n'), known).length === 0) return data;
  const masks = new Map([...strings].map((text) => [text, maskSecrets(text, known)]));
  return JSON.parse(json, (_key, value: unknown) => (typeof value === 'string' ? masks.get(value) : value)) as Data;
}
