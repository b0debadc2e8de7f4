import { isSeq, parseDocument, visit } from 'yaml';
import * as z from 'zod';

/** Undefined for text that is no YAML. GitLab's `!reference [job, key]` becomes `{reference: [job, key]}`. */
export function readYaml(text: string | undefined): unknown {
  const document = parseDocument(text ?? '', { merge: true, uniqueKeys: false, logLevel: 'silent' });
  if (document.errors.length > 0) return undefined;
  visit(document, (_, node) =>
    isSeq(node) && node.tag === '!reference' ? document.createNode({ reference: node.toJSON() }) : undefined,
  );
  try {
    return document.toJS();
  } catch {
    return undefined; // aliases that lead nowhere, or expand without measure
  }
}

/** YAML types a value by how it looks, and CI reads them all as text. */
export const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

export const scalars = z.record(z.string(), scalar.catch('')).catch({});
