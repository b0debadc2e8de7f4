import type { Selection } from '../../model/landing.js';
import { isOpen, rank, type Finding } from '../../model/finding.js';
import { counted } from '../../model/words.js';
import type { Powers } from '../findings/finding-card.js';
import { goTo } from '../navigation.js';
import { Button } from '../parts/button.js';
import { muted } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { visible } from '../parts/text.js';
import { FileDiff } from './file-diff.js';
import type { Stamped } from './hunk-lines.js';
import type { ParsedFile } from './hunks.js';
import { Lazy } from './lazy.js';
import { withPick } from './picks.js';
import { FileStats } from './stats.js';
import type { Diff } from './use-diff.js';

/** A diff of up to this many lines is drawn whole, so that Find and screen readers reach all of it. */
const DRAWN_WHOLE = 1500;
/** Of a larger one, so many lines are drawn at once. */
const DRAWN_FIRST = 100;
const HEADER_LINES = 3;

interface Props {
  diff: Diff;
  findings: Finding[];
  powers: Powers;
  selection: Selection | undefined;
  setSelection: (selection: Selection) => void;
  /** Where comments in progress are kept; absent where the run takes none. */
  comments: string | undefined;
}

const heightOf = ({ hunks }: ParsedFile) => hunks.reduce((sum, { lines }) => sum + lines.length + 1, HEADER_LINES);

export function Files({ diff, findings, powers, selection, setSelection, comments }: Props) {
  const { files, range } = diff;
  if (files.length === 0) return diff.problem === undefined && <p class="muted">No file changed.</p>;
  const placed = placedByFile(diff, findings);
  const picks = new Map(selection?.map((pick) => [pick.path, pick]));
  const whole = files.reduce((sum, file) => sum + heightOf(file), 0) <= DRAWN_WHOLE;
  let budget = whole ? Infinity : DRAWN_FIRST;
  return (
    <>
      {files.length > 1 && (
        <ul class="box">
          <Row name="file-list" mark={muted('', 'list-tree')} title="Go to a file">
            <FileList files={files} placed={placed} />
          </Row>
        </ul>
      )}
      {files.map((file) => {
        const { path } = file;
        const eagerLines = budget;
        budget -= heightOf(file);
        const picking = selection && {
          pick: picks.get(path),
          set: (pick?: Selection[number]) => setSelection(withPick(selection, path, pick)),
        };
        const props = { file, range, powers, comments, picking, eagerLines, placed: placed.get(path) ?? [] };
        const draw = () => <FileDiff {...props} />;
        return (
          <Lazy key={path} id={`file:${path}`} lines={heightOf(file)} eager={eagerLines > 0} isTabStop draw={draw} />
        );
      })}
    </>
  );
}

function placedByFile({ places }: Diff, findings: Finding[]): Map<string, Stamped[]> {
  const byFile = new Map<string, Stamped[]>();
  const byId = new Map(places?.map((place) => [place.finding, place]));
  for (const finding of places ? rank(findings) : []) {
    const { file = finding.file, line } = byId.get(finding.id) ?? {};
    if (file !== undefined) byFile.set(file, [...(byFile.get(file) ?? []), { finding, line: finding.line && line }]);
  }
  return byFile;
}

function FileList({ files, placed }: { files: ParsedFile[]; placed: Map<string, Stamped[]> }) {
  return (
    <ul class="paths" aria-label="Changed files">
      {files.map((file) => {
        const open = placed.get(file.path)?.filter(({ finding }) => isOpen(finding)).length ?? 0;
        return (
          <li key={file.path}>
            <Button look="link" onPress={() => goTo(`file:${file.path}`)}>
              {visible(file.path)}
            </Button>{' '}
            <FileStats file={file} /> {open > 0 && <span class="badge bad">{counted(open, 'open finding')}</span>}
          </li>
        );
      })}
    </ul>
  );
}
