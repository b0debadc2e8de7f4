// Every option, once: the command line's flags, the configuration's keys and the reference page all come from here.
// Nothing is imported at run time, so that --help stays quick.
import type { Flags } from './settings.js';

export interface Option {
  /** Its flag and configuration key, if that is not its stored key with dashes. Renaming one changes only this. */
  flag?: string;
  help: string;
  /** What the flag takes; a switch has nothing. */
  value?: string;
  list?: true;
  /** The workflows that take it; all by default. */
  only?: readonly string[];
}

const DOCUMENTS = ['run', 'spec', 'plan'];
const CODE = ['run', 'review', 'deliver'];

export const OPTIONS: Record<keyof Flags, Option> = {
  feature: { value: 'name', help: 'Name of the run and its branch (default: from the task or its file)' },
  out: { value: 'folder', help: 'Where reports go, relative to the workdir (default: .adversarial-loop)' },
  devCmd: { value: 'command', help: 'The agent that builds, fixes and writes' },
  reviewCmd: { value: 'command', list: true, help: 'The agent that reviews and verifies; repeat it for a panel' },
  arbiterCmd: { value: 'command', help: 'The agent that settles what is left after the last round' },
  validatorCmd: { value: 'command', help: 'The agent that tests each finding before it is fixed' },
  devModel: { value: 'model', help: 'Model for the dev seat' },
  devEffort: { value: 'level', help: 'Reasoning effort for the dev seat' },
  reviewModel: { value: 'model', help: 'Model for the review seat' },
  reviewEffort: { value: 'level', help: 'Reasoning effort for the review seat' },
  confinement: {
    value: 'mode',
    help: 'no-shell: agents with no sandbox get no shell; none: switch the sandbox off',
  },
  allow: {
    value: 'path|variable',
    list: true,
    help: 'Open a path in the sandbox, or pass a hidden variable on; may repeat',
  },
  buildCmd: { value: 'line', only: CODE, help: 'Build gate, a shell line; empty for none (default: detected)' },
  testCmd: { value: 'line', only: CODE, help: 'Test gate, a shell line; empty for none (default: detected)' },
  gate: {
    value: 'name=line',
    list: true,
    only: CODE,
    help: 'Add or replace a gate; an empty line removes it; may repeat',
  },
  formatCmd: { value: 'line', only: CODE, help: 'The formatter, a shell line; empty for none (default: detected)' },
  setupCmd: { value: 'line', only: CODE, help: 'How a worktree gets its dependencies (default: detected)' },
  stepTestCmd: { value: 'line', only: ['run'], help: "A quicker test gate for a plan's steps" },
  gateConcurrency: {
    value: 'n',
    only: CODE,
    help: 'How many gates may run at once (default: --concurrency, or 1 for a detected gate)',
  },
  copy: { value: 'glob', list: true, only: CODE, help: 'Ignored files that the tests need in a worktree; may repeat' },
  exclude: { value: 'glob', list: true, only: CODE, help: 'Paths that reviewers are not given; may repeat' },
  includeUncommitted: { help: 'Start from your uncommitted work, and land as uncommitted edits' },
  maxLoops: { value: 'n', help: 'The most rounds of fixing (default: 3; spec and plan 2; review 5)' },
  timeout: { value: 'seconds', help: 'Time for one agent call or gate (default: 3600)' },
  noArbiter: { help: 'Reject what is left open, without asking the arbiter' },
  noMerge: { help: 'Keep an approved change on its branch until you accept it' },
  tag: { help: 'Put the tag <feature>-approved, which holds the report, on the landed commit' },
  providerConfig: {
    value: 'file',
    help: 'The file that lists the agents to fall back on (default: ~/.config/adversarial/providers.yaml)',
  },
  force: { help: "Take each seat's first provider without checking its quota" },
  forceProvider: { value: 'seat:alias', list: true, help: 'Take this provider for this seat, unchecked; may repeat' },
  wait: { help: 'With no provider left, sleep until a quota resets (default for plans, --detach and the editor)' },
  maxCost: { value: 'dollars', help: 'Pause before the first call past this budget' },
  retries: { value: 'n', help: 'Further tries after an overload or a network failure (default: 3)' },
  concurrency: { value: 'n', help: 'How many agents may work at once (default: 4)' },
  maxInputChars: { value: 'n', help: 'Fail a call whose prompt is longer' },
  maxOutputChars: { value: 'n', help: 'Fail a call whose reply is longer' },
  yes: { help: 'Take the recommended answer to every question' },
  notifyCmd: { value: 'line', help: 'A shell line that gets final.json on stdin when a run ends or needs you' },
  failOn: {
    value: 'rules',
    help: 'Exit 3 if any finding stands (findings), or one of at least this severity (severity:LEVEL)',
  },
  html: { help: 'Also write report.html' },
  sarif: { help: 'Also write report.sarif' },
  showCosts: { help: 'Print tokens and cost for each call and phase' },
  language: {
    value: 'name',
    help: "The language that findings are written in (default: the task's, else the system's)",
  },
  lens: {
    value: 'name|file',
    list: true,
    only: ['run', 'review'],
    help: 'Have the critics look at one concern, such as security; may repeat',
  },
  base: {
    value: 'ref',
    only: ['review'],
    help: 'Review the branch from where it left this ref, or review a range A..B',
  },
  fix: { only: ['review'], help: 'Also repair what is found, one commit for each finding' },
  push: { only: ['review'], help: 'Push the branch after landing' },
  pr: { only: [...DOCUMENTS, 'deliver'], help: 'Land on a new branch, push it, and open a pull request' },
  post: { only: ['review'], help: 'With --pr: post the review, with each finding at its line' },
  watch: { help: "Go on dealing with the pull request's comments and failed checks until it is closed" },
  forge: { value: 'kind', help: "github, gitlab or gitea (default: known from the remote's address)" },
  output: { value: 'file', only: ['spec', 'plan'], help: 'Where the document lands (default: spec.md or plan.md)' },
  deepResearch: { only: DOCUMENTS, help: 'Gather notes before writing a spec or a plan' },
  researchCmd: { value: 'command', only: DOCUMENTS, help: 'The agent that does the research (default: the dev seat)' },
  researchMaxQueries: { value: 'n', only: DOCUMENTS, help: 'Questions to research (default: 5)' },
  researchMaxResults: { value: 'n', only: DOCUMENTS, help: 'Results to ask for on each question (default: 5)' },
  researchTimeout: {
    value: 'seconds',
    only: DOCUMENTS,
    help: 'Time for one question (default: 60; 600 for a known agent)',
  },
  delegated: { only: DOCUMENTS, help: "Have a document's parts drafted side by side" },
  delegatedConcurrency: { value: 'n', only: DOCUMENTS, help: 'Parts drafted at once (default: --concurrency)' },
};

/** An option's spelling as a flag, less the dashes, and as a configuration key. */
export const spell = (key: string): string =>
  (OPTIONS as Partial<Record<string, Option>>)[key]?.flag ??
  key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
