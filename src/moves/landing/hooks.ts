// The hooks that check a commit. They see a repository that is on the branch that the commit is for, with the change staged.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Blocked } from '../../git/checkout.js';
import { hookArguments, hooksOf, type Hook, type Hooks } from '../../git/commit-hooks.js';
import { nulTerminated } from '../../git/git.js';
import type { Worktree } from '../../git/worktree.js';
import type { CodeVersion } from '../../model/job.js';
import { MAIN } from '../../model/state.js';
import { withGateWorktree } from '../gates/workplace.js';
import type { Run } from '../run.js';
import { runInWorktree } from '../shell.js';

export interface Draft {
  tree: string;
  message: string;
  parent: CodeVersion;
  branch: string;
}

const MESSAGE_HOOKS = ['prepare-commit-msg', 'commit-msg'] as const;

/** The draft as the hooks leave it. Throws Blocked if one refuses it. */
export async function passHooks(run: Run, draft: Draft): Promise<Draft> {
  const { repository } = run;
  const hooks = await hooksOf(repository);
  if (!hooks.has('pre-commit') && !MESSAGE_HOOKS.some(hooks.has)) return draft;
  const version = await repository.commit(draft.tree, [draft.parent.commit], draft.message);
  return withGateWorktree(run, { track: MAIN, version, unconfined: true }, (worktree) =>
    new HookedCommit(run, worktree, hooks, draft).make(),
  );
}

class HookedCommit {
  constructor(
    private readonly run: Run,
    private readonly worktree: Worktree,
    private readonly hooks: Hooks,
    private readonly draft: Draft,
  ) {}

  async make(): Promise<Draft> {
    const { worktree, draft } = this;
    await this.#goOnBranch();
    let result = await this.#run('pre-commit');
    // Formatters often mend the files and fail, so that the user stages the result and commits again.
    if (result.failure && !result.timedOut && (await this.#stageRewrites())) result = await this.#run('pre-commit');
    if (result.failure)
      throw refusal('pre-commit', result, !result.timedOut && (await this.#passesWithNothingStaged()));

    const message = await this.#message();
    const tree = await worktree.throwaway.stagedTree(draft.tree);
    if (tree === draft.parent.tree)
      throw new Blocked('HOOK_FAILED', `A hook took the whole change out of the commit.\n${result.output}`);
    return { ...draft, tree, message };
  }

  #goOnBranch(): Promise<void> {
    return this.worktree.throwaway.standIn(this.draft.branch, this.draft.parent.commit, this.hooks.folder);
  }

  async #run(hook: Hook, ...args: string[]) {
    const { run, worktree, hooks } = this;
    if (!hooks.has(hook)) return { failure: undefined, timedOut: false, output: '' };
    const env = { ...(await run.repository.identity()), GIT_EDITOR: ':' };
    return runInWorktree(run, worktree, ['git', ...hookArguments(hooks, hook, ...args)], { as: 'hook', env });
  }

  /** Only in files of the change. False if there are none. */
  async #stageRewrites(): Promise<boolean> {
    const { git } = this.worktree.throwaway;
    const changed = new Set(
      (await this.run.changedPaths(this.draft.parent.tree, this.draft.tree)).map(({ path }) => path),
    );
    const rewritten = (await git.list(['diff', '-z', '--name-only', '--no-renames'])).filter((path) =>
      changed.has(path),
    );
    if (rewritten.length > 0)
      await git.run(['update-index', '-z', '--remove', '--stdin'], { input: nulTerminated(rewritten) });
    return rewritten.length > 0;
  }

  async #passesWithNothingStaged(): Promise<boolean> {
    await this.worktree.reset(this.draft.parent);
    await this.#goOnBranch();
    return !(await this.#run('pre-commit')).failure;
  }

  async #message(): Promise<string> {
    if (!MESSAGE_HOOKS.some(this.hooks.has)) return this.draft.message;
    const { folder, git } = this.worktree.throwaway;
    const file = join(folder, 'COMMIT_EDITMSG');
    writeFileSync(file, `${this.draft.message}\n`);
    for (const hook of MESSAGE_HOOKS) {
      const result = await this.#run(hook, file, ...(hook === 'prepare-commit-msg' ? ['message'] : []));
      if (result.failure) throw refusal(hook, result, false);
    }
    const message = await git.text(['stripspace'], { input: readFileSync(file) });
    if (!message) throw new Blocked('HOOK_FAILED', 'A hook left the commit without a message.');
    return message;
  }
}

function refusal(hook: Hook, { failure = '', output }: { failure?: string; output: string }, isAboutChange: boolean) {
  return new Blocked('HOOK_FAILED', `The commit was refused: the ${hook} hook ${failure}.\n${output}`, isAboutChange);
}
