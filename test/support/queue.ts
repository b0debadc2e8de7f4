import { join } from 'node:path';
import * as z from 'zod';
import { isAlive, pidOf } from '../../src/process/identity.js';
import { namesIn } from '../../src/store/files.js';
import { runFiles } from '../../src/store/paths.js';
import { until, type Project } from './project.js';

/** A notify command that keeps what it is told. */
export function notifyCommand(project: Project): string {
  const source = "const fs = require('fs'); fs.appendFileSync(__dirname + '/told', fs.readFileSync(0));";
  return `node "${project.write('../notify.cjs', source)}"`;
}

/** The verdicts that it was told, oldest first. */
export function told(project: Project): string[] {
  const lines = project.has('../told') ? project.read('../told').trim().split('\n') : [];
  return lines.map((line) => z.object({ verdict: z.string() }).parse(JSON.parse(line)).verdict);
}

/** Ends the processes that hold these runs, or the queue, one after the other. */
export async function killAll(project: Project, ids: readonly string[], signal: NodeJS.Signals): Promise<void> {
  for (const id of ids) {
    const holders = namesIn(runFiles(join(project.repo, '.git'), id).lock).map((name) => name.split('.')[0] ?? '');
    for (const holder of holders.filter(isAlive)) process.kill(pidOf(holder), signal);
    await until(() => !holders.some(isAlive), `${id} has ended`);
  }
}
