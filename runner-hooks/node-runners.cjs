// @ts-check
// Starts a JavaScript test runner again, with arguments that make it list its results.
const { spawnSync } = require('child_process');
const { copyFileSync, existsSync } = require('fs');
const { extname, join, relative, resolve } = require('path');
const { pathToFileURL } = require('url');
const { request, report, chosenFiles, unhook, conclude } = require('./request.cjs');

/** @typedef {{ args: string[], ownReport?: string, files?: string[] }} Start `files` are those that it is narrowed to. */

const SCRIPT = /\.[cm]?[jt]sx?$/;
const SWITCH =
  /^(-i|--(ci|run|runInBand|verbose|silent|forceExit|detectOpenHandles|passWithNoTests|coverage|globals))$/;
const [, script = '', ...words] = process.argv;

/** The value of an option, whether `=` or a space follows its name. @param {RegExp} name */
function valueOf(name) {
  const at = words.findIndex((word) => name.test(word.split('=')[0] ?? ''));
  return at < 0 ? undefined : (words[at]?.split('=')[1] ?? words[at + 1]);
}

/** The options, less the runner's own choice of files and its demands on coverage. @param {string[]} all */
const optionsForSomeFiles = (all) =>
  all.filter((word, at) => {
    const before = all[at - 1] ?? '';
    if (word.startsWith('-')) return !/^--(coverage|collectCoverage|coverage\.enabled)(=|$)/.test(word);
    return before.startsWith('-') && !before.includes('=') && !SWITCH.test(before);
  });

/** Whether `node --test` with its present arguments would reach a file. @param {string} file */
function isInNodesReach(file) {
  const patterns = process.argv.slice(1);
  const loadsTypes = /--(import|require|loader|experimental-\w+-types)/.test(process.execArgv.join(' '));
  if (patterns.length === 0)
    return /js$/.test(file) || loadsTypes || Boolean(Reflect.get(process.features, 'typescript'));
  return patterns.some((pattern) => {
    const ending = extname(pattern);
    const hasEnding = !SCRIPT.test(ending) || file.endsWith(ending);
    return hasEnding && file.startsWith(resolve(pattern.replace(/[*?[{].*/, '')));
  });
}

/** @returns {Start} */
function forNode() {
  const files = chosenFiles(SCRIPT)?.filter(isInNodesReach);
  const given = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
  const usual = Number.parseInt(process.versions.node) < 23 ? 'tap' : 'spec';
  const args = [
    ...process.execArgv.filter(
      (option) => !files || !/^--(experimental-test-coverage$|test-coverage-\w+=)/.test(option),
    ),
    ...(/--test-reporter[= ]/.test(given) ? [] : [`--test-reporter=${usual}`]),
    ...(/--test-reporter-destination/.test(given) ? [] : ['--test-reporter-destination=stdout']),
    `--test-reporter=${pathToFileURL(join(__dirname, 'node-reporter.cjs')).href}`,
    `--test-reporter-destination=${report}`,
    ...(files?.map((file) => relative('.', file)) ?? process.argv.slice(1)),
  ];
  return { args, files };
}

/** @returns {Start} */
function forJest() {
  const files = chosenFiles(SCRIPT);
  const ownReport = valueOf(/^--output-?[Ff]ile$/);
  const patterns = files?.map((file) => `${relative('.', file).replace(/[^\w/-]/g, '.')}$`);
  const args = [
    ...process.execArgv,
    script,
    ...(patterns ? [...patterns, '--coverage=false', ...optionsForSomeFiles(words)] : words),
    ...(ownReport ? [] : ['--json', `--outputFile=${report}`]),
    '--testLocationInResults',
    ...(request.keepGoing ? ['--bail=0'] : []),
  ];
  return { args, files, ownReport };
}

/** @returns {Start} */
function forVitest() {
  const files = chosenFiles(SCRIPT);
  const hasJson = /--reporter[= ]json\b/.test(words.join(' '));
  const ownReport = valueOf(/^--outputFile\.json$/) ?? (hasJson ? valueOf(/^--outputFile$/) : undefined);
  const chosen = files && ['run', ...files, '--coverage.enabled=false', ...optionsForSomeFiles(words)];
  // One file for all reporters leaves no way to name another for ours.
  const canReport = !hasJson && !valueOf(/^--outputFile(\.json)?$/);
  const args = [
    ...process.execArgv,
    script,
    ...(chosen ?? words),
    ...(valueOf(/^--reporter$/) ? [] : ['--reporter=default']),
    ...(canReport ? ['--reporter=json', `--outputFile.json=${report}`] : []),
    ...(request.keepGoing ? [`--reporter=${join(__dirname, 'vitest-reporter.mjs')}`] : []),
    ...(request.keepGoing && !valueOf(/^--bail$/) ? ['--bail=0'] : []),
  ];
  return { args, files, ownReport };
}

/** @returns {Start} */
const forMocha = () => ({ args: [...process.execArgv, script, ...words], files: chosenFiles(SCRIPT) });

const STARTS = { node: forNode, jest: forJest, vitest: forVitest, mocha: forMocha };

/** @param {keyof typeof STARTS} runner */
function takeOver(runner) {
  const runsNoTests = /^(list|init|bench|--(version|help|init|listTests|showConfig|clearCache))$/.test(words[0] ?? '');
  if (runsNoTests || /^--(version|help)$/.test(script)) return;
  const { args, files, ownReport } = STARTS[runner]();
  if (files?.length === 0) process.exit(0);

  const env = runner === 'mocha' ? { ...process.env } : unhook({ ...process.env });
  if (runner === 'mocha') env.ADVERSARIAL_TEST_REPORT = report;
  if (runner === 'vitest') env.ADVERSARIAL_TEST_ERRORS = `${report}.errors`;
  const { status } = spawnSync(process.execPath, args, { env, stdio: 'inherit' });
  if (ownReport && existsSync(ownReport)) copyFileSync(ownReport, report);
  process.exit(conclude(runner, status));
}

module.exports = { takeOver };
