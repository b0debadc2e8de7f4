// @ts-check
// A reporter for node:test that writes one line of JSON for each test.
const { resolve } = require('path');
const { fileURLToPath } = require('url');

/** @param {string | undefined} file */
const pathOf = (file = '') => (file.startsWith('file:') ? fileURLToPath(file) : file && resolve(file));

/** @param {AsyncIterable<import('node:test/reporters').TestEvent>} events */
module.exports = async function* report(events) {
  /** @type {string[]} The names of the test that has started last, and of those around it. */
  const names = [];
  /** @type {Map<string, string>} */
  const errorOutput = new Map();

  for await (const event of events) {
    if (event.type === 'test:start') names.splice(event.data.nesting, Infinity, event.data.name);
    if (event.type === 'test:stderr') {
      const file = pathOf(event.data.file);
      errorOutput.set(file, `${errorOutput.get(file) ?? ''}${event.data.message}`.slice(-4000));
    }
    if (event.type !== 'test:pass' && event.type !== 'test:fail') continue;

    const { name, nesting, line, skip, todo, details } = event.data;
    const file = pathOf(event.data.file ?? name);
    const error = event.type === 'test:fail' && !todo ? event.data.details.error : undefined;
    const isSuite = details.type === 'suite';
    if (error ? Reflect.get(error, 'failureType') === 'subtestsFailed' : isSuite) continue;

    // A file is reported as a test when it holds none, or when its process fails.
    const isFile = resolve(name) === file;
    const thrown = error && String(error.cause?.stack ?? error.cause ?? error.message);
    const message = error && isFile ? errorOutput.get(file) : thrown;
    const isBroken = isSuite || (isFile && !message?.includes('AssertionError'));
    const status = error ? (isBroken ? 'broken' : 'failed') : skip || todo ? 'skipped' : 'passed';
    const fullName = isFile ? '' : [...names.slice(0, nesting), name].join(' > ');
    yield `${JSON.stringify({ name: fullName, file, line, status, message })}\n`;
  }
};
