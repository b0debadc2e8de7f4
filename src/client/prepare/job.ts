// Reading and checking a run's input documents.
import { existsSync, lstatSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { foldersOf } from '../../git/trees.js';
import { UsageError } from '../../model/errors.js';
import type { Job } from '../../model/job.js';
import type { Settings } from '../../model/settings.js';
import { maskSecrets } from '../../project/secrets.js';
import { statsOf } from '../../store/files.js';
import { deliverablesFile } from '../../store/paths.js';
import { readText, refuseOversize } from '../../store/text.js';
import { numberIn } from '../forge.js';
import { isIssue, type Input, type Source, type StartRequest } from '../request.js';
import type { Base } from './base.js';
import { readFindingsFile } from '../../agents/replies/findings-file.js';
import { parseDeliverables } from '../../model/deliverables.js';
import { nameOfDocument } from './plan-files.js';
import { readStepsJob } from './steps-job.js';

export function read(source: Source, what: string, workdir: string): string {
  const text = 'file' in source ? readText(resolve(workdir, source.file)) : source.text.replace(/\r\n?/g, '\n');
  refuseOversize(Buffer.byteLength(text), `The ${what}`);
  if (!text.trim()) throw new UsageError(`The ${what}${'file' in source ? ` ${source.file}` : ''} is empty.`);
  return text;
}

/** The input file's stem, or the first words of what was typed. */
export function featureOf(input: StartRequest['input']): string {
  if (isIssue(input)) return `issue-${numberIn(input.spec.issue, 'issue')}`;
  if (input.workflow === 'review') return 'review';
  if (input.workflow === 'deliver') return 'deliverables';
  const source =
    input.workflow === 'steps' ? input.plan : 'brief' in input ? input.brief : (input.spec ?? { file: 'spec.md' });
  if ('file' in source) return nameOfDocument(source.file);
  const text = maskSecrets(source.text.slice(0, 1000));
  return (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, 5).join('-');
}

interface Folders {
  workdir: string;
  checkout: string;
  base: Base;
}

export async function readJob(input: Input, settings: Settings, folders: Folders): Promise<Job> {
  const { workdir, checkout } = folders;
  switch (input.workflow) {
    case 'loop':
      return { workflow: 'loop', spec: read(input.spec, 'spec', workdir) };
    case 'brief':
      return { workflow: 'brief', brief: read(input.brief, 'brief', workdir) };
    case 'spec':
      return {
        workflow: 'spec',
        brief: read(input.brief, 'brief', workdir),
        output: await outputFor('spec', settings, folders),
      };
    case 'plan': {
      const spec = read(input.spec ?? { file: 'spec.md' }, 'spec', workdir);
      const name = input.findings && 'file' in input.findings ? input.findings.file : 'The findings';
      const findings = input.findings ? readFindingsFile(read(input.findings, 'findings file', workdir), name) : [];
      return { workflow: 'plan', spec, findings, output: await outputFor('plan', settings, folders) };
    }
    case 'steps':
      return readStepsJob(input, workdir, (source, what) => read(source, what, workdir));
    case 'deliver': {
      if (input.brief) return { workflow: 'deliver', brief: read(input.brief, 'brief', workdir), only: input.only };
      const file = deliverablesFile(checkout);
      if (!existsSync(file)) throw new UsageError(`There is no ${file} yet. Give a brief to draft it from.`);
      refuseUnknown(
        input.only,
        parseDeliverables(readText(file)).map(({ number }) => String(number)),
        'deliverable',
      );
      return { workflow: 'deliver', only: input.only };
    }
    case 'review':
      throw new Error('A review has a target, not an input document.');
  }
}

function refuseUnknown(wanted: readonly string[] | undefined, known: readonly string[], what: string): void {
  const unknown = wanted?.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UsageError(`There is no ${what} ${unknown}; there are ${known.join(', ')}.`);
}

/** A path as git names it. */
export function pathInCheckout(checkout: string, file: string, what: string): string {
  const path = relative(checkout, file);
  if (!path || isAbsolute(path) || path.split(sep).some((part) => part === '..' || part.toLowerCase() === '.git')) {
    throw new UsageError(`${what} ${file} is not a file of the repository ${checkout}.`);
  }
  return path.split(sep).join('/');
}

/** Where a document lands. The default name gives way to a free one. */
async function outputFor(
  kind: 'spec' | 'plan',
  { output, includeUncommitted }: Settings,
  { workdir, checkout, base }: Folders,
): Promise<string> {
  const pathOf = (name: string) => pathInCheckout(checkout, resolve(workdir, name), 'The output');
  if (output !== undefined) {
    const refusal = (why: string) =>
      new UsageError(`The document cannot go to ${output}. ${why}`, { option: 'output' });
    const above = foldersOf(pathOf(output)).find((it) => statsOf(join(checkout, it))?.isDirectory() === false);
    if (above) throw refusal(`${above} is not a folder.`);
    if (lstatSync(resolve(workdir, output), { throwIfNoEntry: false })?.isDirectory())
      throw refusal('That is a folder.');
    if (existsSync(resolve(workdir, output)) && !includeUncommitted && !(await base.bytes(pathOf(output)))) {
      throw refusal('That file exists and is not committed. Choose another name.');
    }
    return pathOf(output);
  }
  for (let number = 1; ; number++) {
    const name = number === 1 ? `${kind}.md` : `${kind}-${number}.md`;
    if (!lstatSync(join(workdir, name), { throwIfNoEntry: false }) && !(await base.bytes(pathOf(name))))
      return pathOf(name);
  }
}
