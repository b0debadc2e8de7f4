// The ways to turn a task into a run.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { StartRequest } from '../../client/request.js';
import type { Job } from '../../model/job.js';
import { looksLikePlan } from '../../model/plan.js';
import type { Source } from './source.js';

export type Input = StartRequest['input'];

export interface Method {
  /** That of its command. */
  title: string;
  label: string;
  detail: string;
  workflow: Job['workflow'];
  /** What its task is called, when that is a document. */
  noun: string;
  takesSentence: boolean;
  /** `only` names the steps to run. */
  inputFor(source: Source, only?: string[]): Input | Promise<Input>;
}

async function isPlan(source: Source): Promise<boolean> {
  if ('text' in source) return looksLikePlan(source.text);
  return looksLikePlan((await vscode.workspace.openTextDocument(source.file)).getText(), basename(source.file));
}

export const METHODS = {
  build: {
    title: 'Start adversarial loop',
    label: 'Build it',
    detail: 'One agent builds the change and another reviews it. A plan is carried out step by step.',
    workflow: 'loop',
    noun: 'spec',
    takesSentence: true,
    inputFor: async (source) =>
      (await isPlan(source)) ? { workflow: 'steps', plan: source } : { workflow: 'loop', spec: source },
  },
  brief: {
    title: 'Start from a brief',
    label: 'Write a spec and a plan, then build it',
    detail: 'For a larger feature. You approve the spec and the plan before anything is built.',
    workflow: 'brief',
    noun: 'brief',
    takesSentence: true,
    inputFor: (brief) => ({ workflow: 'brief', brief }),
  },
  deliver: {
    title: 'Split a brief into deliverables',
    label: 'Split it into deliverables',
    detail: 'Each part is built, and then an agent runs it to see that it works.',
    workflow: 'deliver',
    noun: 'brief',
    takesSentence: true,
    inputFor: (brief) => ({ workflow: 'deliver', brief }),
  },
  spec: {
    title: 'Write a spec',
    label: 'Only write a spec',
    detail: 'One agent writes spec.md and another challenges it.',
    workflow: 'spec',
    noun: 'brief',
    takesSentence: true,
    inputFor: (brief) => ({ workflow: 'spec', brief }),
  },
  plan: {
    title: 'Write a plan',
    label: 'Only write a plan',
    detail: 'One agent writes plan.md and another challenges it.',
    workflow: 'plan',
    noun: 'spec',
    takesSentence: true,
    inputFor: (spec) => ({ workflow: 'plan', spec }),
  },
  steps: {
    title: 'Run a plan',
    label: 'Carry out a plan',
    detail: 'Each step is built and reviewed, and then the whole.',
    workflow: 'steps',
    noun: 'plan',
    takesSentence: false,
    inputFor: (plan, only) => ({ workflow: 'steps', plan, only }),
  },
  check: {
    title: 'Check my changes against a plan',
    label: 'Check my changes against a plan',
    detail: 'A reviewer compares your own work with the plan. Nothing is built.',
    workflow: 'review',
    noun: 'plan',
    takesSentence: false,
    inputFor: (plan) => ({ workflow: 'review', plan }),
  },
} satisfies Record<string, Method>;
