// @ts-check
// Listens to Mocha from within its own process, and writes one line of JSON for each test.
const { appendFileSync, realpathSync } = require('fs');
const { createRequire } = require('module');
const { resolve } = require('path');
const { request, report, unhook } = require('./request.cjs');

/** @typedef {import('mocha') & { loadFilesAsync: (...args: unknown[]) => Promise<void> }} Instance */

/** @param {object} result */
const write = (result) => appendFileSync(report, `${JSON.stringify(result)}\n`);

/** @param {import('mocha').Runnable} test @param {string} status @param {Error} [error] */
const writeTest = (test, status, error) =>
  write({ name: test.titlePath().join(' > '), file: test.file, status, message: error?.stack ?? error?.message });

/** @param {Instance} mocha */
function prepare(mocha) {
  unhook(process.env);
  const setUp = [Reflect.get(mocha.options, 'file') ?? []].flat().map((file) => resolve(file));
  const wanted = request.only && [...request.only, ...setUp];
  if (wanted) mocha.files = mocha.files.filter((file) => wanted.includes(resolve(file)));
  if (request.keepGoing) mocha.bail(false);
}

function listen() {
  const exported = createRequire(realpathSync(require.resolve(process.argv[1] ?? '')))('mocha');
  /** @type {Instance} */
  const prototype = (exported.default ?? exported).prototype;
  const { loadFilesAsync, run } = prototype;

  prototype.loadFilesAsync = function (...args) {
    prepare(this);
    return loadFilesAsync.apply(this, args).catch((error) => {
      write({ name: '', status: 'broken', message: String(error?.stack ?? error) });
      throw error;
    });
  };
  prototype.run = function (done) {
    // In parallel mode, this process loads no files.
    prepare(this);
    return run
      .call(this, done)
      .on('pass', (test) => writeTest(test, 'passed'))
      .on('pending', (test) => writeTest(test, 'skipped'))
      .on('fail', (test, error) => writeTest(test, test.type === 'test' ? 'failed' : 'broken', error));
  };
}

module.exports = { listen };
