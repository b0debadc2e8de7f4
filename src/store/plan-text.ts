import { basename, join } from 'node:path';
import * as z from 'zod';
import { readCache } from './files.js';
import { readText } from './text.js';

/** A plan's text. Task Master keeps many lists in one file, and only the one that is in use is the plan. */
export function readPlanText(file: string): string {
  const text = readText(file);
  if (basename(file) !== 'tasks.json') return text;
  const tag = readCache(join(file, '../../state.json'), z.object({ currentTag: z.string() }))?.currentTag ?? 'master';
  const list = readCache(file, z.record(z.string(), z.unknown()))?.[tag];
  return list === undefined ? text : JSON.stringify(list, undefined, 2);
}
