import assert from 'node:assert/strict';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { loadCases, OWN_CASES } from '../../bench/review/cases.js';
import { approves, fault, objects, type Project, withProject } from '../support/project.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const SHEET = '../results/labels.yaml';

/** A history with a clean commit, a faulty one and its fix, as the clone `someone/motto`. */
function addCases(project: Project): void {
  const clean = project.commit({ 'clean.txt': 'fine\n' }, 'Add a clean file');
  const commit = project.commit({ 'motto.txt': 'hasty\n' }, 'Add a motto');
  const fixedBy = project.commit({ 'motto.txt': 'slow\n' }, 'Mend the motto');
  project.git('clone', '--quiet', '--bare', '.', '../clones/someone/motto');
  const common = { repository: 'someone/motto', half: 'tuning' };
  const cases = [
    { ...common, commit, fixedBy, fault: 'A tortoise is not quick.' },
    { ...common, commit: clean },
  ];
  project.write('../cases.yaml', JSON.stringify(cases));
}

function bench(project: Project, ...more: string[]) {
  const paths = Object.entries({ clones: 'clones', results: 'results', cases: 'cases.yaml' }).flatMap(
    ([flag, name]) => [`--${flag}`, join(project.root, name)],
  );
  const args = ['--import=tsx', 'bench/review/main.ts', ...paths, '--agent', project.agent('review'), '--half=tuning'];
  return execa(process.execPath, [...args, ...more], { cwd: root, env: project.env, extendEnv: false, reject: false });
}

const rowsOf = (table: string) =>
  Object.fromEntries(table.split('\n').map((line) => [line.split(/ {2,}/)[0] ?? '', line.split(/ {2,}/).slice(1)]));

describe('the review benchmark', () => {
  it('has at least 15 regressions and a control in each half', () => {
    for (const half of ['tuning', 'reporting']) {
      const cases = loadCases(OWN_CASES).filter((each) => each.half === half);
      const regressions = cases.filter(({ fault, fixedBy }) => fault && fixedBy);
      assert.ok(regressions.length >= 15 && cases.length > regressions.length);
    }
  });

  withProject('scores both arms from their labels, and shows neither the answer', async (project) => {
    addCases(project);
    const objection = JSON.stringify(objects(fault('A1')).say);
    const js = `fs.appendFileSync(path.join(folder, 'history'), git('log', '--all', '--format=%s'));
      if (fs.existsSync('motto.txt') && !prompt.startsWith('Review this pull request.')) {
        fs.writeSync(1, ${JSON.stringify(objection)});
        process.exit(0);
      }`;
    project.script({ critic: { ...approves, js } });
    assert.match((await bench(project)).stdout, /has 1 finding to label/);
    assert.doesNotMatch(project.read(SHEET), /product|plain/);
    assert.doesNotMatch(JSON.stringify(project.calls()) + project.read('../history'), /Mend the motto|not quick/);

    project.write(SHEET, project.read(SHEET).replace('label: null', 'label: known'));
    const rows = rowsOf((await bench(project)).stdout);
    assert.deepEqual(rows['The tuning half'], ['plain', 'product']);
    assert.deepEqual(rows['Known fault blocked'], ['0/1', '1/1']);
    assert.deepEqual(rows['Blocking findings true'], ['0/0', '1/1']);
    assert.deepEqual(rows['Controls blocked'], ['0/1', '0/1']);
    assert.equal(project.calls().length, 4);
  }).timeout(300_000);

  withProject('does not count a critic that crashed as a quiet one', async (project) => {
    addCases(project);
    project.script({ critic: { exit: 1 } });
    const { exitCode, stdout, stderr } = await bench(project);
    assert.equal(exitCode, 1);
    assert.equal(stderr.match(/no verdict/g)?.length, 4);
    assert.doesNotMatch(stdout, /Controls blocked/);
  });
});
