// Secrets that are told by the name of the variable or option that holds them.

export interface NamedValue {
  name: string;
  value: string;
}

const SECRET_NAME =
  /(^|_)(SECRET|(AUTH)?TOKEN|(PG)?PASS(WORD|WD|PHRASE)?|(API|ACCESS|PRIVATE)_?KEY|CREDENTIALS?)(_|$)/i;
/** Caches, tables and maps have keys too. */
const KEY_NAME = /(^|_)KEY(_|$)/i;
/** Settings about a secret, such as where it is kept. */
const NOT_THE_SECRET = /_(FILE|PATH|DIR|URL|NAME|ID|TYPE|HELPER|LIMIT|TTL|MS|HEADER|PREFIX|ENV)$|^GIT_CONFIG_KEY_/i;

const isSecretName = (name: string): boolean =>
  (SECRET_NAME.test(name) || KEY_NAME.test(name)) && !NOT_THE_SECRET.test(name);

/** A short value or a plain word would match ordinary text. */
const standsOut = (value: string): boolean => value.length >= 8 && !/^[a-z]{1,11}$/.test(value);

/** Letters and digits are mixed in it as they are in no name. */
export const looksRandom = (value: string): boolean =>
  value.length >= 12 && !/\s/.test(value) && (value.match(/\d[a-z]/gi) ?? []).length >= 2;

export const secretVariables = (): NamedValue[] =>
  Object.entries(process.env).flatMap(([name, value = '']) =>
    isSecretName(name) && standsOut(value) ? { name, value } : [],
  );

/** In JSON, a word may follow an escaped line end. */
const WORD_START = /(?:(?<![\w.])|(?<=\\[nrt]))/.source;
const VARIABLE = /(?<variable>[A-Z][A-Z0-9_]{1,80})/.source;
const OPTION = /--(?<option>[a-z][a-z-]{1,40})/.source;
const QUOTED = /"(?<double>[^"\\\n]{1,500})"|'(?<single>[^'\\\n]{1,500})'/.source;
/** A value that runs on into a bracket is code. */
const BARE = /(?<bare>[^\s"'`\\;&|<>()[\]{},]{1,500})(?=$|[\s"'`\\;&|),])/.source;

/** `API_KEY=value` and `--api-key value`, as in a command. */
const ASSIGNED = new RegExp(`${WORD_START}(?:${VARIABLE}=|${OPTION}[= ])(?:${QUOTED}|${BARE})`, 'g');
/** `API_KEY = "value"` and `"API_KEY": "value"`, as in code, or in a program's dump of its variables. */
const DECLARED = new RegExp(`${WORD_START}${VARIABLE}["']?(?: = |: )(?:${QUOTED})`, 'g');

type Pair = NamedValue & { at: number };

function pairsIn(text: string, pattern: RegExp): Pair[] {
  return [...text.matchAll(pattern)]
    .map(({ 0: whole, index, groups = {} }) => {
      const name = groups.variable ?? groups.option?.replaceAll('-', '_') ?? '';
      const value = groups.double ?? groups.single ?? groups.bare ?? '';
      return { name, value, at: index + whole.lastIndexOf(value) };
    })
    .filter(({ name, value }) => isSecretName(name) && standsOut(value));
}

/** A path, or the name of something else. */
const REFERENCE = /^[a-z_]+(\.\w+)+$|^[A-Z_]+$|^[.~]*\//;

/** In any text. Much of that is code, so a value counts only if its name or its looks leave little doubt. */
export function assignedSecrets(text: string): Pair[] {
  const hasSureName = ({ name, value }: NamedValue) =>
    name === name.toUpperCase() && SECRET_NAME.test(name) && !REFERENCE.test(value);
  return [
    ...pairsIn(text, ASSIGNED).filter((pair) => hasSureName(pair) || looksRandom(pair.value)),
    ...pairsIn(text, DECLARED).filter(({ value }) => looksRandom(value)),
  ];
}

/** In a command that the user gave, a secret's name is enough. */
export const secretsInCommand = (command: string): NamedValue[] => pairsIn(command, ASSIGNED);
