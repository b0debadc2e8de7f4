import { join } from 'node:path';
import { detachedWorker } from '../../../src/client/launch.js';
import { Runs } from '../../../src/client/runs.js';
import { unsavedFiles } from '../../../src/store/unsaved.js';
import { approves, CLI, Project, until, type Script } from '../../support/project.js';
import { FILES } from './sample.js';

/** The sample project, which serves several tests in turn. */
export class StatsProject extends Project {
  constructor(root?: string) {
    super({ files: FILES, root });
    this.git('tag', 'start');
    this.configure();
  }

  /** Writes the user's configuration: the scripted agents, and `more`. A key that is undefined is left out. */
  configure(more: Record<string, unknown> = {}): void {
    const seats = { 'dev-cmd': this.agent('dev'), 'review-cmd': this.agent('review') };
    this.write('../home/.config/adversarial/config.yaml', JSON.stringify({ ...seats, ...more }));
  }

  unseat(): void {
    this.configure({ 'dev-cmd': undefined, 'review-cmd': undefined });
  }

  /** Also forgets the calls so far. */
  override script(turns: Script): void {
    super.script({ challenger: approves, ...turns });
    this.write('../calls.jsonl', '');
  }

  writeAll(files: Record<string, string>): void {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  prompts(role: string): string[] {
    return this.calls(role).map(({ prompt }) => prompt);
  }

  /** Where "Try in a terminal" has put a run's branch. */
  tryOutFolder(id: string): string | undefined {
    const worktrees = this.git('worktree', 'list', '--porcelain').split('\n\n');
    return /^worktree (.+)/.exec(worktrees.find((it) => it.includes(`refs/heads/loop/${id}`)) ?? '')?.[1];
  }

  untilUnsavedIsKnown(): Promise<void> {
    return until(() => unsavedFiles(join(this.repo, '.git')).length > 0, 'the editor has told of its unsaved file');
  }

  reset(): void {
    this.configure();
    this.git('reset', '--hard', 'start');
    this.git('clean', '-fd');
  }

  /** Workers outlive the editor. */
  override async dispose(): Promise<void> {
    const runs = await Runs.open(this.repo, detachedWorker(CLI.replace(/cli\.js$/, 'worker.js')));
    for (const { id, status } of runs?.list() ?? []) {
      if (status === 'running') await runs?.send(id, { type: 'stop' });
      await runs?.settled(id);
    }
    await super.dispose();
  }
}
