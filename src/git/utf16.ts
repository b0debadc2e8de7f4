// Git takes UTF-16 for binary data. Its lines are compared here as the text that they are.
import type { FileChange } from '../model/change.js';
import { encodingOf } from '../store/text.js';
import type { Repository } from './repository.js';
import { emptyTree, withFiles } from './trees.js';

interface Side {
  encoding: string;
  text: string;
}

const decode = (bytes: Buffer | undefined): Side | undefined =>
  bytes && { encoding: encodingOf(bytes), text: new TextDecoder(encodingOf(bytes)).decode(bytes) };

const hunksStart = (patch: string): number => patch.search(/^@@ |$(?![^])/m);

/** Gives the files that are UTF-16 on either side a patch that can be read. `compare` diffs two trees. */
export async function decodeUtf16(
  repository: Repository,
  changes: readonly FileChange[],
  { from, to }: { from: string; to: string },
  compare: (from: string, to: string) => Promise<FileChange[]>,
): Promise<void> {
  for (const change of changes) {
    const { path, oldPath = path } = change;
    const sides = await Promise.all([repository.bytes(from, oldPath), repository.bytes(to, path)]);
    const [before, after] = sides.map(decode);
    const encodings = [...new Set([before, after].flatMap((side) => side?.encoding ?? []))];
    if (encodings.every((encoding) => encoding === 'utf-8')) continue;

    const empty = await emptyTree(repository);
    const treeOf = (side?: Side) => withFiles(repository, empty, [{ path: 'text', content: side?.text ?? '' }]);
    const patch = (await compare(await treeOf(before), await treeOf(after)))[0]?.patch ?? '';
    const header = change.patch.slice(0, hunksStart(change.patch));
    change.patch = header.replace('\n', `\nencoding ${encodings.join(' -> ')}\n`) + patch.slice(hunksStart(patch));
    change.decoded = true;
  }
}
