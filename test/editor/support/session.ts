// A project and a window for the tests of a suite, with a picture of the window when a test fails.
import assert from 'node:assert/strict';
import { Editor, eventually, LAUNCH_MS } from './editor.js';
import { quit, temporaryFolder, type LaunchOptions } from './launch.js';
import { StatsProject } from './stats-project.js';

const TEST_MS = 300_000;

export interface Session {
  project: StatsProject;
  editor: Editor;
}

/** Each suite's project is made in this same folder, so that one editor, with one home folder, serves them all. */
const root = temporaryFolder('project');
after(quit);

/**
 * Call it in a `describe`. The session is filled in before the first test, and scripted agents are configured.
 * A suite that gives `env` or `packages` needs an editor of its own, which takes several times as long as a window.
 */
export function useEditor(
  suite: Mocha.Suite,
  prepare: (project: StatsProject) => Partial<LaunchOptions> | Promise<Partial<LaunchOptions>> = () => ({}),
): Session {
  const session: Partial<Session> = {};
  suite.timeout(TEST_MS);
  before(async function () {
    this.timeout(LAUNCH_MS);
    const project = (session.project = new StatsProject(root));
    session.editor = await Editor.launch({ open: project.repo, home: project.home, ...(await prepare(project)) });
  });
  afterEach(async function () {
    if (this.currentTest?.isFailed()) await session.editor?.screenshot(`failed ${this.currentTest.title.slice(0, 40)}`);
    await session.editor?.tidy();
  });
  after(async () => {
    await session.editor?.close();
    await session.project?.dispose();
  });
  return session as Session;
}

export const untilEqual = (actual: () => unknown, expected: unknown): Promise<void> =>
  eventually(async () => assert.deepEqual(await actual(), expected));
