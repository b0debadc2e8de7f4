import { Fragment } from 'preact';
import { useMemo } from 'preact/hooks';
import { isOpen, type Finding } from '../../model/finding.js';
import { rangeKey, type Range } from '../../model/page-messages.js';
import { FindingCard, type Powers } from '../findings/finding-card.js';
import { ask } from '../host.js';
import { NoteForm } from '../parts/note-form.js';
import { useSaved } from '../saved.js';
import { editedSpans, markEdited } from './edits.js';
import { drawPieces } from './highlighted.js';
import { anchorOf, type Hunk, type Line } from './hunks.js';
import { Lazy } from './lazy.js';
import { endComment, startComment, type Commenting } from './line-comments.js';
import { colourDiff, type Piece } from './syntax.js';

/** Lines are drawn in blocks, each coloured together with the lines before it, in which a comment may have begun. */
const BLOCK = 100;
const LEAD_IN = 100;
const LONG_LINE = 2000;

export interface Stamped {
  finding: Finding;
  line: number | undefined;
}

interface Props {
  path: string;
  hunk: Hunk;
  range: Range;
  placed: Stamped[];
  powers: Powers;
  comments: string | undefined;
}

export function HunkLines({ eagerLines, ...props }: Props & { eagerLines: number }) {
  const count = props.hunk.lines.length;
  return Array.from({ length: Math.ceil(count / BLOCK) }, (_, index) => {
    const start = index * BLOCK;
    const draw = () => <Block {...props} start={start} />;
    return <Lazy key={start} lines={Math.min(BLOCK, count - start)} eager={start < eagerLines || !start} draw={draw} />;
  });
}

function Block({ path, hunk, start, range, placed, powers, comments }: Props & { start: number }) {
  const [commenting] = useSaved<Commenting>(comments ?? '');
  const formOf = ({ before = 0, after = 0 }: Line) => `comment:${rangeKey(range)}:${before}:${after}:${path}`;
  const rows = useMemo(() => {
    const from = Math.max(0, start - LEAD_IN);
    const lines = hunk.lines.slice(from, start + BLOCK);
    const [pieces, edited] = [colourDiff(path, lines), editedSpans(lines)];
    return lines.slice(start - from).map((line, index) => {
      const onComment = comments === undefined ? undefined : () => startComment(comments, range, formOf(line));
      return { line, row: drawLine(line, markEdited(pieces[start - from + index] ?? [], edited.get(line)), onComment) };
    });
  }, [hunk, start, comments]);

  function comment(line: Line, index: number, words: string) {
    const text = line.kind === 'del' ? `${words}\n\nThis is about the removed line:\n\n    ${line.text}` : words;
    return ask({ type: 'comment', text, file: path, line: anchorOf(hunk, start + index), commit: range.to });
  }
  return rows.map(({ line, row }, index) => (
    <Fragment key={index}>
      {row}
      {placed
        .filter((place) => place.line !== undefined && place.line === line.after)
        .map(({ finding }) => (
          <InPlace key={finding.id} finding={finding} powers={powers} />
        ))}
      {comments !== undefined && commenting?.forms.includes(formOf(line)) && (
        <div class="in-place">
          <NoteForm
            name={formOf(line)}
            label={`Comment on ${nameOf(line)}`}
            placeholder="Your comment becomes a finding. Request changes sends it to the fixer."
            submit="Add comment"
            onSubmit={(words) => comment(line, index, words)}
            onClose={() => endComment(comments, range, formOf(line))}
          />
        </div>
      )}
    </Fragment>
  ));
}

const nameOf = ({ before, after }: Line) => (after === undefined ? `removed line ${before ?? ''}` : `line ${after}`);

function drawLine(line: Line, pieces: Piece[], onComment: (() => void) | undefined) {
  const Content = line.kind === 'add' ? 'ins' : line.kind === 'del' ? 'del' : 'span';
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    onComment?.();
  }
  return (
    <div class={`line ${line.kind}`} tabIndex={-1} onKeyDown={onKeyDown}>
      <span class="number" data-number={line.before} />
      <span class="number" data-number={line.after} />
      {onComment && (
        <button
          type="button"
          class="comment codicon codicon-add"
          tabIndex={-1}
          aria-label={`Comment on ${nameOf(line)}`}
          onClick={onComment}
        />
      )}
      <Content class={line.text.length > LONG_LINE ? 'source long' : 'source'}>
        {drawPieces(pieces)}
        {line.unended && <span class="unended">no line break at the end</span>}
      </Content>
    </div>
  );
}

export function InPlace({ finding, powers }: { finding: Finding; powers: Powers }) {
  return (
    <div class="in-place">
      <FindingCard anchor={`in-diff:${finding.id}`} startsOpen={isOpen(finding)} {...{ finding, powers }} />
    </div>
  );
}
