// @ts-check
// Stands in for `cargo test`, whose only stable list of results is the one that it prints.
const { spawn } = require('child_process');
const { openSync, readFileSync } = require('fs');
const { report, chosenFiles, conclude } = require('./request.cjs');

/** A file in `tests` is a target of its own. Any other is part of a larger one. @param {string[]} words @param {string[]} files */
function narrowed(words, files) {
  const targets = files.flatMap((file) => /[\\/]tests[\\/]([\w-]+)\.rs$/.exec(file)?.[1] ?? []);
  if (targets.length < files.length) return words;
  const others = words.filter((word) => !/^--(all-targets|lib|bins|tests|examples|benches)$/.test(word));
  return [...others, ...targets.flatMap((target) => ['--test', target])];
}

/** @param {string[]} words */
function runTests(words) {
  const files = chosenFiles(/\.rs$/);
  if (files && (files.length === 0 || words.includes('--doc'))) return;

  // Quietly, it prints a dot in place of a test's name.
  const loud = words.filter((word) => !/^(-q|--quiet|--no-fail-fast)$/.test(word));
  const end = loud.includes('--') ? loud.indexOf('--') : loud.length;
  const own = loud.slice(0, end);
  const args = ['test', '--no-fail-fast', ...(files ? narrowed(own, files) : own), ...loud.slice(end)];

  // Both streams go to one file, since only their order says which target a test is in.
  const output = openSync(report, 'a');
  const cargo = spawn('cargo', args, { stdio: ['inherit', output, output] });
  const unprinted = openSync(report, 'r');
  const print = () => process.stdout.write(readFileSync(unprinted));
  const printing = setInterval(print, 200);
  cargo.on('close', (code) => {
    clearInterval(printing);
    print();
    process.exitCode = conclude('cargo', code);
  });
}

module.exports = { runTests };
