import { diffOf, locate } from '../../client/changes.js';
import type { FileChange } from '../../model/change.js';
import { messageOf } from '../../model/errors.js';
import { rangeKey, type Range, type ToPage } from '../../model/page-messages.js';
import { headOf, shownBaseOf, trackOf } from '../../model/state.js';
import type { RunRef } from '../run-ref.js';

interface Shown {
  track: string;
  range: Range;
  paths: Set<string>;
  /** The findings whose places were last worked out. */
  placed?: string;
}

/** Sends a page the diff that it asks for, once, and the places of the findings in it whenever there are new ones. */
export class DiffFeed {
  private shown: Shown | undefined;
  private last: { key: string; files: Promise<FileChange[]> } | undefined;

  constructor(
    private readonly run: RunRef,
    private readonly post: (message: ToPage) => void,
  ) {}

  /** Nothing, unless the file is in the diff on show. */
  trackShowing(path: string): string | undefined {
    return this.shown?.paths.has(path) ? this.shown.track : undefined;
  }

  /** Reads the whole change while the editor is still making the page, which takes longer. */
  prepare(): void {
    if (this.run.runs.summary(this.run.id).status === 'unreadable') return;
    const state = this.run.runs.read(this.run.id);
    const main = trackOf(state);
    if (main?.revisions.length) void this.read({ from: shownBaseOf(state, main), to: headOf(main).commit });
  }

  async show(track: string, range: Range): Promise<void> {
    const shown: Shown = { track, range, paths: new Set() };
    this.shown = shown;
    try {
      const files = await this.read(range);
      if (this.shown !== shown) return;
      shown.paths = new Set(files.map(({ path }) => path));
      this.post({ type: 'diff', range, files });
      await this.placeFindings();
    } catch (error) {
      if (this.shown === shown) this.post({ type: 'diff', range, files: [], problem: messageOf(error) });
    }
  }

  async placeFindings(): Promise<void> {
    const { shown } = this;
    if (!shown?.paths.size) return;
    const findings = trackOf(this.run.runs.read(this.run.id), shown.track)?.findings ?? [];
    const placed = JSON.stringify(findings.map(({ id, commit }) => [id, commit]));
    if (placed === shown.placed) return;
    shown.placed = placed;
    // A finding with no place is still in the page's list, and at the top of its file.
    const located = await locate(this.run.runs, findings, shown.range.to).catch(() => []);
    if (this.shown !== shown || shown.placed !== placed) return;
    const places = [...located].map(([finding, place]) => ({ finding, ...place }));
    this.post({ type: 'places', commit: shown.range.to, places });
  }

  private read(range: Range): Promise<FileChange[]> {
    const key = rangeKey(range);
    if (this.last?.key === key) return this.last.files;
    const files = diffOf(this.run.runs, range.from, range.to);
    this.last = { key, files };
    // Whoever waits for it tells the user. A failure is not kept.
    files.catch(() => (this.last = undefined));
    return files;
  }
}
