import assert from 'node:assert/strict';
import { lastingNode } from '../../../src/client/installation.js';
import { onlyOn, POSIX } from '../../support/platform.js';
import { useFakeAgents } from './support/fake-agent.js';
import { temporaryVariables } from '../../unit/project/support/files.js';

describe("where the editor's updater would end its own program", () => {
  const place = useFakeAgents();
  const setVariables = temporaryVariables();

  // On Windows, the stand-in for Node would have to be a real program.
  onlyOn(
    POSIX,
    it('a worker runs on the Node on PATH, if that is new enough', () => {
      setVariables({ PATH: place.folder });
      place.program('node', "console.log('v18.20.0')");
      assert.equal(lastingNode(true), process.execPath);
      const node = place.program('node', "console.log('v22.1.0')");
      assert.deepEqual([lastingNode(true), lastingNode(false)], [node, process.execPath]);
    }),
  );
});
