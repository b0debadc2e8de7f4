// @ts-check
// What the engine asks of the hooks, and how they answer.
const { readFileSync, writeFileSync } = require('fs');
const { delimiter, join, sep } = require('path');

/** @type {{ only?: string[], keepGoing: boolean }} `only` holds absolute paths. */
const request = JSON.parse(readFileSync(join(__dirname, 'request.json'), 'utf8'));

/** Where this start of a runner lists its results. */
const report = process.env.ADVERSARIAL_TEST_REPORT ?? join(__dirname, 'reports', `${Date.now()}-${process.pid}`);

/**
 * The files that were asked for and are in this runner's reach. Undefined if all tests are to run.
 * @param {RegExp} kind
 */
const chosenFiles = (kind) => request.only?.filter((file) => kind.test(file) && file.startsWith(process.cwd() + sep));

/**
 * Takes the hooks out of an environment. A runner that a project's own tests start is no part of the results.
 * @param {NodeJS.ProcessEnv} env
 */
function unhook(env) {
  delete env.ADVERSARIAL_TESTS;
  delete env.ADVERSARIAL_TEST_REPORT;
  for (const name of Object.keys(env)) {
    const value = env[name] ?? '';
    if (/^(PATH|PYTHONPATH)$/i.test(name)) {
      const entries = value.split(delimiter).filter((entry) => !entry.startsWith(__dirname));
      env[name] = entries.join(delimiter);
    } else if (name === 'NODE_OPTIONS') {
      env[name] = value.split(`--require ${JSON.stringify(join(__dirname, 'preload.cjs'))}`).join('');
    } else if (name === 'PYTEST_ADDOPTS') env[name] = value.replace(/-o junit_family=xunit1 --junitxml='[^']*'/, '');
    else continue;
    if (!env[name]?.trim()) delete env[name];
  }
  return env;
}

/**
 * Notes how the runner ended, and gives the code with which to end in its place.
 * @param {string} runner
 * @param {number | null} code
 */
function conclude(runner, code) {
  writeFileSync(`${report}.json`, JSON.stringify({ runner, folder: process.cwd(), passed: code === 0 }));
  return request.keepGoing ? 0 : (code ?? 1);
}

module.exports = { request, report, chosenFiles, unhook, conclude };
