// What the three forges' clients share in reading replies.
import * as z from 'zod';
import { ForgeError } from './errors.js';

/** Forges send null for an empty text, and keep the line ends of the browser that it was typed in. */
export const prose = z
  .string()
  .nullish()
  .transform((text) => (text ?? '').replace(/\r\n?/g, '\n'));

/** It goes into git commands, where nothing else may pass for one. */
export const commitId = z.string().regex(/^[0-9a-f]{40,64}$/);

/** A deleted account is null. */
export const login = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? '');

export function parsed<Value>(schema: z.ZodType<Value>, reply: unknown): Value {
  const result = schema.safeParse(reply);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = issue?.path.length ? ` at "${issue.path.join('.')}"` : '';
  throw new ForgeError(
    'REFUSED',
    `The server's reply is not what this kind of forge sends: ${issue?.message ?? ''}${where}.`,
  );
}

/** Asks about each key only once. */
export function askedOnce<Key, Value>(ask: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const answers = new Map<Key, Value>();
  return async (key) => {
    if (!answers.has(key)) answers.set(key, await ask(key));
    return answers.get(key) as Value;
  };
}

/** Asks only once. */
export function remembered<Value>(ask: () => Promise<Value>): () => Promise<Value> {
  const answer = askedOnce(ask);
  return () => answer(undefined);
}

/** One after another: forges ask their clients not to send requests side by side. */
export async function inTurn<Item, Value>(
  items: Iterable<Item>,
  ask: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (const item of items) values.push(await ask(item));
  return values;
}

export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string | number): [Item, ...Item[]][] {
  const groups = new Map<string | number, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/** The repository that a pull request comes from, unless it is the one that it goes to. */
export const forkOf = (source: string | undefined, target: string | undefined): string | undefined =>
  source === target ? undefined : (source ?? '(deleted)');
