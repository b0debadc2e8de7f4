// npm test -- [SUITE | FILE]... [MOCHA OPTIONS]. With none named, all suites but `agents`. The last line counts them all.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve, sep } from 'node:path';
import { build, install, npm, root } from './set-up.mjs';

const IN_PARALLEL = ['--parallel', '--jobs', '2'];
const SUITES = {
  unit: { needsBuild: false, options: IN_PARALLEL, programs: [] },
  processes: { needsBuild: false, options: IN_PARALLEL, programs: [] },
  toolchains: { needsBuild: false, options: IN_PARALLEL, programs: ['bubblewrap', 'make'] },
  engine: { needsBuild: true, options: IN_PARALLEL, programs: ['bubblewrap', 'make', 'ps', 'ssh'] },
  editor: { needsBuild: true, options: [], programs: ['bubblewrap', 'browser'] },
  agents: { needsBuild: true, options: [], programs: ['bubblewrap', 'ps'] },
};
const BY_DEFAULT = ['lint', 'unit', 'processes', 'toolchains', 'engine', 'editor'];

const words = process.argv.slice(2);
const firstOption = words.findIndex((word) => word.startsWith('-'));
const named = firstOption < 0 ? words : words.slice(0, firstOption);
// Mocha cannot load a module twice, so only fresh worker processes see an edit.
const WATCHING = [...IN_PARALLEL, '--watch-files', 'src,test'];
const mochaOptions = [...words.slice(named.length), ...(words.includes('--watch') ? WATCHING : [])];

/** What mocha is to run for a suite's name, a test file or a folder of them. */
function selectionOf(name) {
  if (name in SUITES) return { ...SUITES[name], files: `test/${name}/**/*.test.ts` };
  const path = relative(root, resolve(process.env.INIT_CWD ?? '.', name)).replaceAll(sep, '/');
  const suite = SUITES[path.split('/')[1]];
  if (!suite || !existsSync(join(root, path))) {
    console.error(`"${name}" is neither a test file nor one of: lint, ${Object.keys(SUITES).join(', ')}.`);
    process.exit(2);
  }
  return path.endsWith('.ts') ? { ...suite, options: [], files: path } : { ...suite, files: `${path}/**/*.test.ts` };
}

function runMocha({ files, options }) {
  const scratch = mkdtempSync(join(tmpdir(), 'adversarial-counts-'));
  const countsFile = join(scratch, 'counts');
  const mocha = [join(root, 'node_modules/mocha/bin/mocha.js'), '--reporter', './scripts/counting-reporter.cjs'];
  const { status } = spawnSync(
    process.execPath,
    [...mocha, files, ...(words.includes('--watch') ? [] : options), ...mochaOptions],
    {
      cwd: root,
      stdio: 'inherit',
      env: { ...process.env, COUNTS_FILE: countsFile },
    },
  );
  const counts = JSON.parse(readFileSync(countsFile, { encoding: 'utf8', flag: 'a+' }) || '{}');
  rmSync(scratch, { recursive: true });
  // A suite that could not even start has failed, whatever it counted.
  const failed = Math.max(counts.failures ?? 0, status === 0 ? 0 : 1);
  return { passed: counts.passes ?? 0, failed, skipped: counts.pending ?? 0 };
}

const lint = () => ({ passed: 0, failed: 0, skipped: 0, [npm('run', 'lint') ? 'passed' : 'failed']: 1 });

const names = named.length > 0 ? named : mochaOptions.length > 0 ? ['unit'] : BY_DEFAULT;
const selections = names.map((name) => (name === 'lint' ? undefined : selectionOf(name)));
install();
// It uses a library, which a fresh clone has only now.
const { providePrograms } = await import('./programs.mjs');
providePrograms(selections.flatMap((selection) => selection?.programs ?? []));
if (selections.some((selection) => selection?.needsBuild)) build();

const results = selections.map((selection) => (selection ? runMocha(selection) : lint()));
const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
const skipped = total('skipped') > 0 ? `, ${total('skipped')} skipped` : '';
console.log(`${total('passed')} passed, ${total('failed')} failed${skipped}`);
process.exitCode = total('failed') > 0 ? 1 : 0;
