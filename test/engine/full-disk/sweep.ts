// sweep.ts DISK commit|edits accept|undo. Tries the action again and again, from one state, as the disk fills at ever
// later writes: first with one more free page each time, then with none left from each start of git onwards.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import which from 'which';
import { Project } from '../../support/project.js';

const [disk = '', target, action = ''] = process.argv.slice(2);
const PAGE = 4096;
const outside = fs.mkdtempSync(join(tmpdir(), 'adversarial-sweep-'));
const filler = join(disk, 'filler');
process.env.TMPDIR = disk;

/** More than a page, so that it can be cut in the middle. */
const long = (word: string, end = '\n') => `${word}${end}`.repeat(1000);

const p = new Project({
  files: {
    '.gitattributes': '*.txt text\n',
    'changed.txt': long('old'),
    'old/gone.txt': 'gone\n',
    'mine.txt': 'mine\n',
  },
});
p.write('mine.txt', 'staged\n');
p.git('add', 'mine.txt');
p.write('mine.txt', 'unstaged\n');
if (target === 'edits') p.write('changed.txt', long('draft', '\r\n'));
p.script({ builder: { write: { 'changed.txt': long('built'), 'new/added.txt': 'added\n' }, remove: ['old'] } });
await p.run(
  0,
  ...(target === 'edits' ? ['--include-uncommitted'] : []),
  ...(action === 'accept' ? ['--no-merge'] : []),
);

/** Every file of the user's, the index and the branch. */
function theUsersWork() {
  const paths = fs
    .readdirSync(p.repo, { recursive: true, encoding: 'utf8' })
    .filter((path) => !/^\.(git|adversarial-loop)\b/.test(path));
  const files = paths.sort().map((path) => [path, fs.statSync(join(p.repo, path)).isFile() && p.read(path)]);
  return JSON.stringify([files, p.git('ls-files', '--stage'), p.git('log', '--format=%T')]);
}

const copy = (from: string, to: string) => execFileSync('cp', ['-a', from, to]);
copy(p.root, join(outside, 'start'));
const before = theUsersWork();
await p.cli(0, [action]);
const after = theUsersWork();
assert.notEqual(after, before);

let failures = 0;

/** True once the action succeeds in spite of what `fill` arranges. */
async function succeeds(what: string, fill: () => Project['env']): Promise<boolean> {
  fs.rmSync(p.root, { recursive: true });
  copy(join(outside, 'start'), p.root);
  const { code, output } = await p.start([action], fill()).done;
  fs.rmSync(filler, { force: true });
  const allowed = code === 0 ? [after] : [before, after];
  assert.ok(
    allowed.includes(theUsersWork()),
    `${what}, the user's work is damaged:\n${p.git('status', '-s')}\n${output}`,
  );
  if (code === 0) return true;
  assert.ok(/space/i.test(output), `${what}, the cause is not named:\n${output}`);
  failures++;
  // With room again, the same command finishes the job. That takes as long again, so it is a sample.
  if (failures % 4 === 0 || process.env.FUZZ_RUNS) {
    const again = await p.cli(0, [action]);
    assert.ok(theUsersWork() === after, `${what}, a second try did not finish the job:\n${output}\n${again.output}`);
  }
  return false;
}

function leaveFree(pages: number) {
  const { bavail, bsize } = fs.statfsSync(disk);
  fs.writeFileSync(filler, Buffer.alloc(bavail * bsize - pages * PAGE));
  return {};
}

const starts = join(outside, 'starts');
function fillFromGitStart(number: number) {
  const fill = `[ "$(wc -l < ${starts})" -lt ${number} ] || cat /dev/zero >> ${filler} 2> /dev/null`;
  fs.writeFileSync(starts, '');
  fs.writeFileSync(join(outside, 'git'), `#!/bin/sh\necho >> ${starts}\n${fill}\nexec ${which.sync('git')} "$@"\n`, {
    mode: 0o755,
  });
  return { PATH: `${outside}${delimiter}${p.env.PATH ?? ''}` };
}

try {
  for (let pages = 0; !(await succeeds(`With ${pages} free pages`, () => leaveFree(pages)));) pages++;
  for (let start = 1; !(await succeeds(`When full from git's start ${start}`, () => fillFromGitStart(start)));) start++;
} finally {
  fs.rmSync(outside, { recursive: true });
}
console.log(`${failures} tries met a full disk`);
