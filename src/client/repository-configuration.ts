// The repository's own configuration file as it is on disk. Runs read only what is committed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findRepository } from '../git/repository.js';
import { splitGate } from '../model/flags.js';
import { plain } from '../project/text.js';
import { parseConfig, saveConfig } from '../store/configuration.js';
import { textIn } from '../store/files.js';
import { updateMemory } from '../store/memory.js';
import { readText } from '../store/text.js';
import { REPOSITORY_CONFIG } from './prepare/settings.js';

/** A sentence, if the file on disk is not the one that runs use. */
export async function uncommittedConfiguration(workdir: string): Promise<string | undefined> {
  const { repository, head } = (await findRepository(workdir)) ?? {};
  const onDisk = repository && textIn(join(repository.checkout, REPOSITORY_CONFIG));
  if (!repository || onDisk === undefined) return undefined;
  const committed = head && (await repository.bytes(head.tree, REPOSITORY_CONFIG))?.toString();
  if (committed === undefined) return `${REPOSITORY_CONFIG} is not committed, so it is ignored. Commit it to use it.`;
  if (plain(committed) === plain(onDisk)) return undefined;
  return `${REPOSITORY_CONFIG} has changes that are not committed, so they are ignored. Commit them to use them.`;
}

/** Adds gates to the file, each as `NAME=LINE`, and gives its path. The user has chosen them, so they need no confirming later. */
export async function saveGates(workdir: string, chosen: readonly string[]): Promise<string> {
  const repository = (await findRepository(workdir))?.repository;
  const file = join(repository?.checkout ?? workdir, REPOSITORY_CONFIG);
  const { gate: earlier = [] } = existsSync(file) ? await parseConfig(readText(file), file) : {};
  const others = earlier.filter((text) => !chosen.some((it) => splitGate(it).name === splitGate(text).name));
  await saveConfig(file, { gate: [...others, ...chosen] });
  if (repository)
    await updateMemory(repository.commonDir, ({ confirmed }) => ({
      confirmed: [...new Set([...confirmed, ...chosen.map((text) => `gate: ${text}`)])],
    }));
  return file;
}
