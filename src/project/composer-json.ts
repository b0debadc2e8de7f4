import * as z from 'zod';
import { parseJson } from './text.js';

const lines = z.union([z.string().transform((line) => [line]), z.array(z.string())]).catch([]);
const manifestSchema = z.object({ scripts: z.record(z.string(), lines) }).catch({ scripts: {} });

/** The lines of each script in a composer.json. */
export const composerScripts = (text: string | undefined): Map<string, string[]> =>
  new Map(Object.entries(manifestSchema.parse(parseJson(text)).scripts));
