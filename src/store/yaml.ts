import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import * as z from 'zod';
import { messageOf, UsageError } from '../model/errors.js';

/** YAML gives a value its type by how it looks, but `"2"`, `yes` and a model named `5.10` mean what their key needs. */
const READ_AS: Record<string, z.ZodType> = {
  string: z.string().regex(/\d/), // `test-cmd: false` could mean a command or none, and stays a mistake
  number: z.string().trim().min(1).transform(Number).pipe(z.number()),
  boolean: z.stringbool(),
};

/** Without what comes along from a chat or a web page: a code fence, and no-break spaces in the layout. */
const unpasted = (text: string): string =>
  text
    .replace(/^```\w* *$/gm, '')
    .replace(/^[ \u00a0-]*([\w-]+:[ \u00a0]*)?/gm, (layout) => layout.replaceAll('\u00a0', ' '));

/** Reads YAML, reporting each mistake with its line. A key with no value counts as absent. */
export function parseYaml<Value>(text: string, name: string, schema: z.ZodType<Value>): Value {
  const lineCounter = new LineCounter();
  const document = parseDocument(unpasted(text), { lineCounter, prettyErrors: false, merge: true });
  const refusal = (mistakes: Mistake[]) => {
    const lines = mistakes.map(({ offset }) => lineCounter.linePos(offset).line);
    const messages = mistakes.map(({ message }, index) => `${name}:${lines[index] ?? 1}: ${message}`);
    return new UsageError(messages.join('\n'), { place: { file: name, line: lines[0] } });
  };
  const [error] = document.errors;
  if (error) throw refusal([{ offset: error.pos[0], message: error.message }]);

  const check = () => {
    try {
      return schema.safeParse(document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {});
    } catch (error) {
      throw new UsageError(`${name}: ${messageOf(error)}`, { place: { file: name } });
    }
  };
  for (const issue of check().error?.issues ?? []) {
    const node = document.getIn(issue.path, true);
    if (issue.code === 'invalid_type' && isScalar(node) && node.value !== null)
      node.value = READ_AS[issue.expected]?.safeParse(node.source).data ?? node.value;
  }
  const result = check();
  if (result.success) return result.data;
  throw refusal(result.error.issues.flatMap((issue) => mistakesOf(document, issue)));
}

interface Mistake {
  offset: number;
  message: string;
}

function mistakesOf(document: Document, issue: z.core.$ZodIssue): Mistake[] {
  const { path, message } = issue;
  if (issue.code === 'unrecognized_keys')
    return issue.keys.map((key) => ({ offset: offsetOf(document, [...path, key]), message: `unknown key "${key}"` }));
  return [{ offset: offsetOf(document, path), message: [path.join('.'), message].filter(Boolean).join(': ') }];
}

/** Sets keys, or removes those whose value is undefined, and leaves comments and other keys as they are. */
export function editYaml(text: string, entries: readonly (readonly [string, unknown])[]): string {
  const document = parseDocument(unpasted(text));
  for (const [key, value] of entries) {
    if (value !== undefined) document.set(key, value);
    else if (document.has(key)) document.delete(key);
  }
  return document.toString({ lineWidth: 0 });
}

/** Where a path is written; for a missing key, where its parent is. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
