import assert from 'node:assert/strict';
import { detectGates } from '../../../src/project/detect.js';
import { PYTHON } from '../../../src/project/python.js';
import { INSTALL_MS, toolEnvironment } from '../../support/toolchains.js';
import { sourceOf, temporaryVariables } from '../../unit/project/support/files.js';

describe('detectGates', () => {
  const setVariables = temporaryVariables();

  it('uses uv and Poetry only where the user has them', async () => {
    const gateWith = async (lock: string) =>
      (await detectGates([sourceOf({ 'pytest.ini': '', [lock]: '' })])).gates[0]?.command;
    setVariables(await toolEnvironment('python'));
    assert.equal(await gateWith('uv.lock'), 'uv run --no-sync python -m pytest');
    assert.equal(await gateWith('poetry.lock'), 'poetry run python -m pytest');
    setVariables({ PATH: '' });
    assert.equal(await gateWith('uv.lock'), `${PYTHON} -m pytest`);
  }).timeout(INSTALL_MS);
});
