// How quickly the run page shows a large diff and a new event, in a real editor with the packed extension.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from 'playwright-core';
import * as z from 'zod';
import { Editor, eventually, runRow } from '../../test/editor/support/editor.js';
import { quit } from '../../test/editor/support/launch.js';
import { QUIET, RunPage } from '../../test/editor/support/run-page.js';
import { StatsProject } from '../../test/editor/support/stats-project.js';
import { median, type Figure } from './figure.js';

const FILES = 40;
const LINES = 500;
const OPENINGS = 5;
const EVENTS = 15;
/** Nothing looks into the page while it is timed, since looking costs time too. */
const QUIET_MS = 1500;

/** For each new frame: notes when each thing that is timed was first painted. A timer outlives the frame's rewriting. */
const STOPWATCH = `{
  const times = (window.times = { loaded: performance.timeOrigin });
  const seen = new Set();
  const note = (name) => {
    if (!name || seen.has(name)) return;
    seen.add(name);
    requestAnimationFrame(() => setTimeout(() => (times[name] = Date.now())));
  };
  setInterval(() => {
    note(document.getElementsByClassName('line')[0] && 'diff');
    note(document.getElementsByClassName('stream')[0]?.lastChild?.textContent);
  }, 5);
}`;
const CLICKS = "addEventListener('pointerup', () => (window.times = { click: Date.now() }), true)";

/** The critic holds the run open, and says a line each time that it is told to. */
const SPEAKER = `for (let n = 0, waits = 0; n < ${EVENTS} && waits < 3000; waits++) {
  if (fs.existsSync(folder + '/say-' + n)) console.error('event ' + n++);
  await new Promise((go) => setTimeout(go, 50));
}`;

const source = (file: number) =>
  Array.from({ length: LINES }, (_, n) => `export const value${n} = compute('${file}', ${n}); // why\n`).join('');

const timeOf = (frame: Locator, name: string): Promise<number> =>
  eventually(async () => {
    const times = await frame.evaluate((): unknown => Reflect.get(window, 'times'));
    return z.number().parse(z.record(z.string(), z.number()).parse(times)[name]);
  });

export async function benchPage(): Promise<Figure[]> {
  const project = new StatsProject();
  const write = Object.fromEntries(Array.from({ length: FILES }, (_, file) => [`src/part${file}.ts`, source(file)]));
  project.script({ builder: { write }, critic: { js: SPEAKER, until: 'the end' } });
  const editor = await Editor.launch({ open: project.repo, home: project.home, ...QUIET });
  try {
    await editor.page.addInitScript(STOPWATCH);
    await editor.page.evaluate(CLICKS);
    // The review is split into several calls, of which one at a time speaks.
    await project.run(0, '--detach', '--no-merge', '--concurrency', '1');
    const page = await RunPage.open(editor, 'motto/1');
    await page.line('value0 =').first().waitFor();

    const [fromClick, fromLoad, events]: [number[], number[], number[]] = [[], [], []];
    for (let count = 0; count < OPENINGS; count++) {
      await editor.tidy();
      await editor.treeItem(runRow('motto/1')).click();
      await sleep(QUIET_MS);
      const drawn = await timeOf(page.body, 'diff');
      fromClick.push(drawn - (await timeOf(editor.page.locator('body'), 'click')));
      fromLoad.push(drawn - (await timeOf(page.body, 'loaded')));
    }
    for (let count = 0; count < EVENTS; count++) {
      project.release(`say-${count}`);
      await sleep(QUIET_MS / 3);
      events.push((await timeOf(page.body, `event ${count}`)) - project.state().updatedAt);
    }
    return Object.entries({
      "20,000-line diff usable, from the start of the page's frame": fromLoad,
      "20,000-line diff usable, from the click, with the editor's making of a webview": fromClick,
      'Journal event on screen, beside that diff': events,
    }).map(([measure, values]) => ({ measure, value: median(values), unit: 'ms' }));
  } finally {
    await editor.close();
    await quit();
    await project.dispose();
  }
}
