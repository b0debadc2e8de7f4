// Times the installed extension in a real VS Code. Agents and the gate answer at once, so all that is timed is ours.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { Editor, runRow } from '../../test/editor/support/editor.js';
import { packedHelper, quit } from '../../test/editor/support/launch.js';
import { FIXED, PLAN, SPEC } from '../../test/editor/support/sample.js';
import { StatsProject } from '../../test/editor/support/stats-project.js';
import { median, type Figure } from './figure.js';

const LARGE = 5000;
const STORED = 1000;
const RELOADS = 5;
/** The editor's other extensions start meanwhile. */
const SETTLING_MS = 2000;

/** The workflow, its command, and the sentence that is typed, or else the document that is open. */
const WORKFLOWS: [string, string, { typed: string } | { open: string }][] = [
  ['loop', 'Start adversarial loop', { typed: 'Add a mean' }],
  ['spec', 'Write a spec', { typed: 'Averages' }],
  ['plan', 'Write a plan', { open: 'averages.md' }],
  ['steps', 'Run a plan', { open: 'steps.md' }],
  ['brief', 'Start from a brief', { typed: 'Statistics' }],
  ['deliver', 'Split a brief into deliverables', { typed: 'Statistics' }],
];

const ms = (measure: string, value: number): Figure => ({ measure, value, unit: 'ms' });

export async function benchEditor(): Promise<Figure[]> {
  const project = new StatsProject();
  project.commit({ 'averages.md': SPEC, 'steps.md': PLAN });
  project.configure({ yes: true, 'test-cmd': 'exit 0' });
  const editor = await Editor.launch({
    open: project.repo,
    home: project.home,
    packages: [await packedHelper(new URL('idle-probe', import.meta.url))],
  });
  try {
    await editor.showRuns();
    const figures = await timeWorkflows(editor, project, 'small repository');
    const files = Array.from(
      { length: LARGE },
      (_, index) => [`lib/${index % 100}/${index}.txt`, `${index}\n`] as const,
    );
    project.commit(Object.fromEntries(files));
    figures.push(...(await timeWorkflows(editor, project, `${LARGE} files`)));
    figures.push(...(await timeLiveRun(editor, project)), ...(await timeOpening(editor, project)));
    return [
      ...figures,
      {
        measure: 'timers, file calls and processes in 5 idle seconds',
        value: await countWork(editor),
        unit: 'calls',
      },
    ];
  } finally {
    await editor.close();
    await quit();
    await project.dispose();
  }
}

async function timeWorkflows(editor: Editor, project: StatsProject, size: string): Promise<Figure[]> {
  const deliverables = ['Sum', 'Mean', 'Median'].map((name) => ({ name, mode: 'build', description: name }));
  project.script({
    builder: { write: { 'made-{step}.txt': 'made\n' } },
    'spec-writer': { write: { 'spec.md': SPEC } },
    'plan-writer': { write: { 'plan.md': PLAN } },
    planner: { say: { deliverables } },
    evaluator: { say: { passed: true, evidence: 'It ran.' } },
  });
  const figures: Figure[] = [];
  async function time(workflow: string, start: () => Promise<void>): Promise<void> {
    const before = await editor.statusBar.innerText();
    await start();
    const began = Date.now();
    const bar = await editor.statusBar.elementHandle();
    const hasVerdict = ([item, old]: readonly [Element | null, string]) => {
      const text = item?.textContent.trim() ?? '';
      return text !== old.trim() && /ready to accept|open finding/.test(text);
    };
    await editor.page.waitForFunction(hasVerdict, [bar, before] as const, { polling: 20 });
    figures.push(ms(`${workflow}, start to verdict, ${size}`, Date.now() - began));
    await editor.tidy();
  }

  for (const [workflow, command, input] of WORKFLOWS) {
    if ('open' in input) await editor.openFile(input.open);
    await editor.command(command);
    await time(workflow, () => ('open' in input ? editor.pick('The open') : editor.answer(command, input.typed)));
  }
  project.write('src/mean.js', FIXED);
  project.script({ critic: { say: { verdict: 'REQUEST_CHANGES', findings: [{ severity: 'major', summary: size }] } } });
  await time('review', () => editor.command('Review my changes'));
  project.git('clean', '-f');
  return figures;
}

/** The agent prints the time, and the page notes when the tree shows it. */
async function timeLiveRun(editor: Editor, project: StatsProject): Promise<Figure[]> {
  const js =
    'for (let n = 0; n < 12; n++) { await new Promise((go) => setTimeout(go, 500)); console.error(`at ${Date.now()}`); }';
  project.script({ builder: { js, until: 'live' } });
  await project.cli(0, ['run', 'Talk', '--detach', '--no-merge']);
  await editor.treeItem(/^build, .*at \d+/).waitFor();
  const delays = await editor.page.evaluate<number[]>(`new Promise((done) => {
    const seen = new Map();
    const sidebar = document.querySelector('.part.sidebar');
    new MutationObserver(() => {
      const at = /at (\\d{13})/.exec(sidebar.textContent)?.[1];
      if (at && !seen.has(at)) seen.set(at, Date.now() - at);
    }).observe(sidebar, { subtree: true, childList: true, characterData: true });
    setTimeout(() => done([...seen.values()].slice(1)), 4000);
  })`);
  assert.ok((await countWork(editor)) > 0, 'The probe must see the clock of a run at work.');
  project.release('live');
  await editor.treeItem(runRow('talk/1', 'not approved')).waitFor();
  return [ms("an agent's activity, from its output to the tree", median(delays))];
}

async function timeOpening(editor: Editor, project: StatsProject): Promise<Figure[]> {
  const journal = readFileSync(project.journal('review/1'), 'utf8');
  for (let n = 1; n <= STORED; n++)
    writeFileSync(project.journal(`stored/${n}`), journal.replaceAll('review/1', `stored/${n}`));
  await project.cli(0, ['list']); // the index, which a window would have made as the runs came
  await editor.page.addInitScript(`addEventListener('mousedown', () => (window.clickedAt = performance.now()), true);
  new MutationObserver(() => {
    if (document.querySelector('[role=treeitem][aria-label*="run talk/1" i]')) window.listedAt ??= performance.now();
  }).observe(document, { subtree: true, childList: true })`);

  const activation: number[] = [];
  const listing: number[] = [];
  for (let n = 0; n < RELOADS; n++) {
    await editor.tidy();
    await editor.command('Explorer: Focus on Folders View');
    await editor.reload();
    await editor.statusBar.getByText('Talk').waitFor();
    await editor.page.waitForTimeout(SETTLING_MS);
    await editor.page.locator('.activitybar li:has(a[aria-label^="Adversarial Loop"])').click();
    await editor.treeItem(runRow('talk/1')).waitFor();
    listing.push(await editor.page.evaluate<number>('window.listedAt - window.clickedAt'));
    // The editor's own figure: loading the code, and the call of `activate`.
    await editor.command('Developer: Show Running Extensions');
    const row = editor.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Adversarial Loop' });
    activation.push(Number(/(\d+)ms/.exec(await row.locator('.activation-time').innerText())?.[1]));
  }
  return [ms('activation', median(activation)), ms(`opening the tree with ${STORED} stored runs`, median(listing))];
}

async function countWork(editor: Editor): Promise<number> {
  await editor.tidy();
  await editor.command('Count background work');
  return Number(/Counted (\d+)/.exec(await (await editor.notification('Counted')).innerText())?.[1]);
}
