import type { FileChange, ReadFile } from '../model/change.js';
import type { Finding, ReportedFinding } from '../model/finding.js';
import { digest } from '../store/hash.js';
import { readOnce } from './read-once.js';
import { addedSecrets } from './tampering/added-secrets.js';
import { changedGates } from './tampering/changed-gates.js';
import { changedRunnerSettings } from './tampering/runner-settings.js';
import type { Subject } from './tampering/sign.js';
import { weakenedTests } from './tampering/weakened-tests.js';

interface Request {
  changes: readonly FileChange[];
  /** The gates' shell lines. */
  gates: readonly string[];
  readBase: ReadFile;
  readHead: ReadFile;
}

/** The engine's own findings: ways in which a change could pass its gates without being right, and added secrets. */
export async function findTampering({ changes, gates, readBase, readHead }: Request): Promise<ReportedFinding[]> {
  const base = readOnce(readBase);
  const touched = new Set(changes.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const subject: Subject = {
    changes: changes.filter(({ kind }) => kind !== 'submodule'),
    gates,
    base,
    head: readOnce((path) => (touched.has(path) ? readHead(path) : base(path))),
  };
  const searches = [weakenedTests, changedGates, changedRunnerSettings];
  const signs = [...(await Promise.all(searches.map((search) => search(subject)))).flat(), ...addedSecrets(subject)];
  return signs.map(({ kind, identity, ...finding }) => ({
    id: `${kind}-${digest([finding.file, identity]).slice(0, 6)}`,
    severity: 'major',
    ...finding,
  }));
}

export const isAboutTests = ({ origin, id }: Finding): boolean => origin === 'engine' && id.startsWith('tests-');
