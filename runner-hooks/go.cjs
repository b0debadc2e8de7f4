// @ts-check
// Stands in for `go test`: it asks for JSON, keeps that, and prints what Go would have printed.
const { spawn } = require('child_process');
const { appendFileSync, readFileSync } = require('fs');
const { dirname, relative, resolve } = require('path');
const { createInterface } = require('readline');
const { request, report, chosenFiles, conclude } = require('./request.cjs');

/** Go compiles a package's tests together, so a file's own are picked by name. @param {string[]} words @param {string[]} files */
function narrowed(words, files) {
  const tests = files.flatMap((file) => readFileSync(file, 'utf8').match(/(?<=^func )(Test|Example|Fuzz)\w*/gm) ?? []);
  /** @param {string} word */
  const packagesIn = (word) => {
    const folders = files.map(dirname).filter((folder) => folder.startsWith(resolve(word.slice(0, -3))));
    return [...new Set(folders)].map((folder) => `./${relative('.', folder)}`);
  };
  const chosen = words.flatMap((word) => (/^\.\/.*\.\.\.$/.test(word) ? packagesIn(word) : word));
  return [...chosen, `-run=^(${tests.join('|')})$`];
}

/** Without `-v`, Go shows the output of failed tests only. @param {boolean} verbose */
function printer(verbose) {
  /** @type {Map<string, string>} */
  const held = new Map();
  return (/** @type {string} */ line) => {
    const { Action, Package, Test, Output = '' } = line.startsWith('{"') ? JSON.parse(line) : { Output: `${line}\n` };
    const key = `${Package} ${Test}`;
    if (verbose || !Test) process.stdout.write(Output);
    else if (Action === 'fail') process.stdout.write(held.get(key) ?? '');
    else if (!Output.startsWith('=== ')) held.set(key, (held.get(key) ?? '') + Output);
    if (['pass', 'fail', 'skip'].includes(Action)) held.delete(key);
    // A time-out ends a package while its test is still open.
    if (Action === 'fail' && !Test) {
      for (const [open, text] of held) if (open.startsWith(`${Package} `)) process.stdout.write(text);
    }
  };
}

/** @param {string[]} words */
function runTests(words) {
  const files = chosenFiles(/_test\.go$/);
  if (files?.length === 0) return;

  const end = words.includes('-args') ? words.indexOf('-args') : words.length;
  const own = words.slice(0, end).filter((word) => !(request.keepGoing && /^--?failfast$/.test(word)));
  const args = ['test', '-json', ...(files ? narrowed(own, files) : own), ...words.slice(end)];
  const print = own.some((word) => /^--?json$/.test(word)) ? console.log : printer(own.includes('-v'));
  const go = spawn('go', args, { stdio: ['inherit', 'pipe', 'inherit'] });
  createInterface({ input: go.stdout }).on('line', (line) => {
    appendFileSync(report, `${line}\n`);
    print(line);
  });
  go.on('close', (code) => (process.exitCode = conclude('go', code)));
}

module.exports = { runTests };
