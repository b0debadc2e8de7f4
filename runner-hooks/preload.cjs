// @ts-check
// Loaded into every Node process of a gate. In all but a test runner it does nothing.
const SCRIPTS = {
  jest: /[\\/](\.bin[\\/]jest|jest(-cli)?[\\/]bin[\\/]jest\.js|react-scripts[\\/]scripts[\\/]test\.js)$/,
  vitest: /[\\/](\.bin[\\/]vitest|vitest[\\/]vitest\.mjs)$/,
  mocha: /[\\/](\.bin[\\/]_?mocha|mocha[\\/](bin[\\/]_?mocha(\.c?js)?|lib[\\/]cli(\/cli\.c?js|\\cli\.c?js)?))$/,
};

function runnerOfThisProcess() {
  if (process.execArgv.includes('--test')) {
    return process.allowedNodeEnvironmentFlags.has('--test-reporter') ? 'node' : undefined;
  }
  const script = process.argv[1] ?? '';
  return /** @type {const} */ (['jest', 'vitest', 'mocha']).find((name) => SCRIPTS[name].test(script));
}

const runner = runnerOfThisProcess();
if (runner && process.env.ADVERSARIAL_TESTS && require('worker_threads').isMainThread) {
  // Mocha has room for one reporter only, so it is listened to from within.
  if (runner === 'mocha' && process.env.ADVERSARIAL_TEST_REPORT) require('./mocha.cjs').listen();
  else require('./node-runners.cjs').takeOver(runner);
}
