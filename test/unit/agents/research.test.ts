import assert from 'node:assert/strict';
import { researchTimeoutOf } from '../../../src/workflows/groundwork.js';

describe("a researcher's time", () => {
  const settings = { registry: {}, timeout: 3600 };

  it('is minutes for an agent that gets web tools, unless the user has set it', () => {
    assert.equal(researchTimeoutOf({ ...settings, devCmd: 'codex' }), 600);
    assert.equal(researchTimeoutOf({ ...settings, devCmd: 'codex', researchTimeout: 5 }), 5);
    assert.equal(researchTimeoutOf({ ...settings, devCmd: 'codex', researchCmd: 'my-search' }), 60);
  });
});
