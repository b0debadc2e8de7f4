// A small real repository, and a pooled worktree of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '../../../../src/git/repository.js';
import { Slot } from '../../../../src/git/slot.js';
import { Worktree } from '../../../../src/git/worktree.js';
import type { CodeVersion } from '../../../../src/model/job.js';
import { leftoverOf } from '../../../../src/project/leftovers.js';
import { writeFiles, type Files } from '../../project/support/files.js';

export const gitIn = (cwd: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trimEnd();

/** The developer's own settings must not sign, convert or ignore anything here. */
const SETTINGS = `[user]\nname = Test\nemail = test@example.com\n[commit]\ngpgSign = false
[core]\nautocrlf = false\nexcludesFile =\nhooksPath = .git/hooks\n`;

export class Sample {
  readonly checkout: string;
  readonly repository: Repository;

  constructor(
    readonly root: string,
    files: Files,
    settings = '',
  ) {
    this.checkout = join(root, 'project');
    this.write(files);
    this.git('init', '--quiet', '--template=', '--initial-branch=main');
    this.write({ '.git/config': this.read('.git/config') + SETTINGS + settings });
    this.commit();
    this.repository = new Repository(this.checkout, join(this.checkout, '.git'));
  }

  git(...args: string[]): string {
    return gitIn(this.checkout, ...args);
  }

  write(files: Files): void {
    writeFiles(this.checkout, files);
  }

  read(path: string): string {
    return readFileSync(join(this.checkout, path), 'utf8');
  }

  commit(): void {
    this.git('add', '--all', '--force');
    this.git('commit', '--quiet', '--message', 'A commit');
  }

  async head(): Promise<CodeVersion> {
    return (await this.repository.resolve('HEAD')) ?? assert.fail('There is no commit.');
  }

  async worktree(): Promise<Worktree> {
    const slot = new Slot(join(this.root, 'pool', 'agent-0'), this.checkout);
    const worktree = new Worktree(this.repository, slot, { leftoverOf, kept: [] });
    await worktree.reset(await this.head());
    return worktree;
  }

  filesOf(tree: string): string[] {
    return this.git('ls-tree', '-r', '--name-only', tree).split('\n');
  }
}
