import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import * as z from 'zod';
import { packedHelper, temporaryFolder } from './support/launch.js';
import { BUGGY, FINDING } from './support/sample.js';
import { runRow } from './support/editor.js';
import { untilEqual, useEditor } from './support/session.js';

const requestSchema = z.object({ tools: z.array(z.string()), last: z.string() });

describe("a run with only the editor's own model", function () {
  let folder: string;
  const session = useEditor(this, async (project) => {
    project.unseat();
    folder = temporaryFolder('model');
    return {
      packages: [await packedHelper(new URL('support/model-provider', import.meta.url))],
      env: { SCRIPTED_MODEL: folder },
    };
  });

  function script(...answers: object[]): void {
    writeFileSync(join(folder, 'answers.json'), JSON.stringify(answers));
    writeFileSync(join(folder, 'requests.jsonl'), '');
  }
  const requests = () =>
    readFileSync(join(folder, 'requests.jsonl'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => requestSchema.parse(JSON.parse(line)));

  it("offers the editor's models as agents", async () => {
    const { editor, project } = session;
    await editor.command('Choose agents');
    await editor.choice('Codex').waitFor();
    await editor.screenshot('choose-agents');
    for (const step of ['1/3', '2/3', '3/3']) {
      await editor.quickInput.getByText(step).waitFor();
      await editor.pick('Replay');
    }
    await editor.notification('Your agents are saved');
    assert.match(
      readFileSync(join(project.home, '.config/adversarial/config.yaml'), 'utf8'),
      /vscode-lm scripted\/replay/,
    );
  });

  it('lands a change, and takes a call up again after the window has closed', async () => {
    const { editor, project } = session;
    const guard = {
      path: 'src/mean.js',
      old_text: '  return',
      new_text: '  if (numbers.length === 0) return 0;\n  return',
    };
    script(
      {
        calls: [
          ['write_file', { path: 'src/mean.js', content: BUGGY }],
          ['write_file', { path: '.git', content: '' }],
        ],
      },
      { error: 'ChatRateLimited' },
      { reply: 'Built.' },
      { hang: true },
      {
        calls: [
          ['read_file', { path: 'src/sum.js' }],
          ['delete_file', { path: 'src/sum.js' }],
        ],
      },
      { reply: { verdict: 'REQUEST_CHANGES', findings: [FINDING], criteria: [{ id: 'AC1', status: 'met' }] } },
      { calls: [['edit_file', guard]] },
      { reply: { responses: [{ id: 'F1', action: 'fixed', reason: 'Guarded.' }] } },
      { reply: { verdict: 'APPROVE', results: [{ id: 'F1', status: 'resolved' }] } },
    );
    await editor.openFile('mean.md');
    await editor.command('Start adversarial loop');
    await editor.pick('The open spec');
    await untilEqual(() => requests().length, 4);
    await editor.reload();

    await editor.showRuns();
    await editor.inlineAction(runRow('mean/1', 'ready to accept'), 'Accept run');
    await editor.treeItem(runRow('mean/1', 'landed')).waitFor();
    assert.equal(project.git('show', 'main:src/mean.js'), BUGGY.replace(guard.old_text, guard.new_text).trim());

    const [, built, , , critic, inspected] = requests();
    assert.equal(requests().length, 9);
    assert.equal(project.final('mean').usage.requests, 9);
    assert.match(built?.last ?? '', /Written.*git's own files/);
    assert.deepEqual(critic?.tools, ['list_files', 'search', 'read_file']);
    assert.match(critic.last, /\+export function mean/);
    assert.match(inspected?.last ?? '', /export const sum.*no tool named delete_file/s);
  });
});
