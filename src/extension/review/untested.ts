// Marks, in the editor's own diff, the hunks that no test needs.
import * as vscode from 'vscode';
import { examinationOf, untestedIn } from '../../model/examination.js';
import { headOf, trackOf } from '../../model/state.js';
import { latest } from '../latest.js';
import type { Repositories } from '../repositories.js';
import { revisionOf, SCHEME } from './revision-uri.js';

const HOVER = 'This hunk was taken out, and no test noticed.';

export function markUntestedHunks(repositories: Repositories): vscode.Disposable {
  const colour = new vscode.ThemeColor('editorWarning.foreground');
  const mark = vscode.window.createTextEditorDecorationType({
    after: { contentText: 'untested', color: colour, fontStyle: 'italic', margin: '0 0 0 2em' },
    overviewRulerColor: colour,
  });

  async function linesIn(uri: vscode.Uri): Promise<number[]> {
    const revision = await revisionOf(uri, repositories);
    if (!revision || !repositories.summary(revision.run)) return [];
    const track = trackOf(revision.run.runs.read(revision.run.id), revision.track);
    if (!track || headOf(track).commit !== revision.commit) return [];
    return untestedIn(examinationOf(track)).flatMap(({ file, line }) => (file === revision.path ? line : []));
  }

  const update = latest(async () => {
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme === SCHEME)) {
      const { document } = editor;
      const lines = await linesIn(document.uri);
      const ranges = lines.map((line) => document.lineAt(Math.min(line, document.lineCount) - 1).range);
      editor.setDecorations(
        mark,
        ranges.map((range) => ({ range, hoverMessage: HOVER })),
      );
    }
  });
  update();
  return vscode.Disposable.from(
    mark,
    repositories.onDidChangeRun(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
