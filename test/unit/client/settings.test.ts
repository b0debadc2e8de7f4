import assert from 'node:assert/strict';
import { join } from 'node:path';
import { baseOf } from '../../../src/client/prepare/base.js';
import { resolveSettings, type Resolving } from '../../../src/client/prepare/settings.js';
import { scratchFolders, temporaryVariables, writeFiles } from '../project/support/files.js';

describe("a run's settings", () => {
  const scratch = scratchFolders();
  const setVariables = temporaryVariables();

  async function settingsWith(user: string, repository: string, more: Partial<Resolving> = {}) {
    const root = scratch();
    writeFiles(root, { 'home/adversarial/config.yaml': user, 'project/.adversarial/config.yaml': repository });
    setVariables({ XDG_CONFIG_HOME: join(root, 'home'), ACL_DEV_CMD: '', ACL_REVIEW_CMD: '' });
    const workdir = join(root, 'project');
    const base = await baseOf(undefined, undefined, workdir);
    return (await resolveSettings({ workflow: 'loop', feature: 'demo', flags: {}, workdir, base, ...more })).settings;
  }

  const SEATS = 'dev-cmd: one\nreview-cmd: two\n';

  it("come from a flag, the front end's preferences, the repository, the user and its defaults, in that order", async () => {
    const { maxLoops, timeout, retries, concurrency, maxCost } = await settingsWith(
      `${SEATS}max-loops: 4\ntimeout: 4\nretries: 4\nconcurrency: 4`,
      'max-loops: 3\ntimeout: 3\nretries: 3',
      { flags: { maxLoops: 1 }, preferences: { maxLoops: 2, timeout: 2 }, defaults: { concurrency: 5, maxCost: 5 } },
    );
    assert.deepEqual([maxLoops, timeout, retries, concurrency, maxCost], [1, 2, 3, 4, 5]);
  });

  it('keep the seats that a resumed run had, where nobody sits now', async () => {
    const earlier = await settingsWith(SEATS, '');
    const { devCmd, reviewCmd } = await settingsWith('dev-cmd: three', '', { earlier });
    assert.deepEqual([devCmd, reviewCmd], ['three', ['two']]);
  });

  it("ask for the repository's commands to be confirmed, unless they are not used", async () => {
    const flags = { devCmd: 'mine' };
    const { repositoryCommands } = await settingsWith(SEATS, 'dev-cmd: theirs\nsetup-cmd: install', { flags });
    assert.deepEqual(repositoryCommands, ['setup-cmd: install']);
  });
});
