// npm run pictures: the README's recording and the manual's screenshot, from a real editor with the sample's scripted agents.
import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Editor } from '../../test/editor/support/editor.js';
import { projectRoot, quit } from '../../test/editor/support/launch.js';
import { QUIET } from '../../test/editor/support/run-page.js';
import { Project } from '../../test/support/project.js';
import { Recorder } from './recorder.js';

const FOLDER = join(projectRoot, 'media/screenshots');
const FILM = { width: 1040, height: 660 };
const STILL = { width: 1400, height: 1000 };

const project = new Project({ files: {} });
cpSync(join(projectRoot, 'examples/slugify'), project.repo, { recursive: true });
project.commit({}, 'Add slugify');
const standIn = `node "${join(projectRoot, 'examples/stand-in.mjs')}"`;
project.write('../home/.config/adversarial/config.yaml', JSON.stringify({ 'dev-cmd': standIn, 'review-cmd': standIn }));
const open = join(project.root, 'slugify');
renameSync(project.repo, open);

const settings = {
  ...QUIET.settings,
  'window.commandCenter': false,
  'workbench.hover.delay': 600_000,
  'window.title': '${rootName}',
  'breadcrumbs.enabled': false,
};
const editor = await Editor.launch({ open, home: project.home, settings, env: { STAND_IN_PACE_MS: '900' } });
try {
  await record(editor);
} finally {
  await editor.close();
  await quit();
  await project.dispose();
}

async function record(editor: Editor): Promise<void> {
  const { page } = editor;
  const recorder = new Recorder(page);
  const says = (verdict: RegExp) => editor.webview.getByRole('heading', { level: 1, name: verdict }).waitFor();
  await page.setViewportSize(FILM);
  await editor.showRuns();
  await editor.openFile('spec.md');
  await editor.lens('Run').waitFor();
  await recorder.hold(1500);

  await editor.command('Start adversarial loop');
  await editor.choice(/Gates\s*npm/).waitFor();
  await recorder.hold(3000);
  await page.keyboard.press('Enter');
  await says(/Running/);
  await recorder.film(says(/Ready to accept/));
  await editor.webview.getByRole('article').first().waitFor();
  await recorder.hold(3000);

  await page.setViewportSize(STILL);
  await editor.webview.getByRole('region', { name: 'Changes' }).locator('.line').first().waitFor();
  await page.screenshot({ path: join(FOLDER, 'run-page.png') });
  await page.setViewportSize(FILM);

  for (const section of ['Findings', 'Changes']) {
    await editor.webview.getByRole('navigation').getByRole('button', { name: section, exact: true }).click();
    await editor.webview.locator(`#${section}:focus`).waitFor();
    await recorder.hold(3000);
  }
  await editor.webview.getByRole('button', { name: 'Accept', exact: true }).click();
  await says(/Landed/);
  await editor.webview.locator('body').evaluate(() => scrollTo(0, 0));
  await recorder.hold(3000);
  await recorder.save(join(FOLDER, 'recording.gif'));
}
