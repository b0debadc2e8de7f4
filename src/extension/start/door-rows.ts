// The rows of the start box that say what the run will use. Picking one changes it.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { agentsInUse } from '../../client/agents-in-use.js';
import type { SetUp } from '../../client/set-up.js';
import { counted, oneLine } from '../../model/words.js';
import { chooseAndSave } from '../agents/choose-agents.js';
import { byName, jobsOf } from '../agents/jobs.js';
import type { Services } from '../services.js';
import { withoutMarkup } from '../without-markup.js';
import { showGates } from './gate.js';
import { METHODS, type Method } from './methods.js';
import { includesUncommitted } from './readiness.js';
import { pickProject, projectsOf } from './where.js';

/** What the user has said so far. */
export interface Draft {
  method: Method;
  sentence: string;
  /** Absent while there are several projects, and nothing points to one. */
  workdir?: string;
  includeUncommitted?: boolean;
  isQueued: boolean;
}

/** The queue is for work that ends in code. */
const mayBeQueued = ({ workflow }: Method): boolean => ['loop', 'steps', 'brief'].includes(workflow);

export const goesToQueue = ({ isQueued, method }: Draft): boolean => isQueued && mayBeQueued(method);

export interface ChoiceRow extends vscode.QuickPickItem {
  change: () => unknown;
}

const choice = (label: string, value: string, change: () => unknown): ChoiceRow => ({
  label,
  description: withoutMarkup(oneLine(value, 200)),
  change,
});

/** Until `setUp` has been read, only the first rows are known. */
export function choiceRows(services: Services, draft: Draft, setUp: SetUp | undefined): ChoiceRow[] {
  const { workdir, method } = draft;
  const rows = [
    choice('$(repo) Repository', describeRepository(workdir, setUp), async () => {
      draft.workdir = (await pickProject(projectsOf(services))) ?? workdir;
      if (draft.workdir !== workdir) draft.includeUncommitted = undefined;
    }),
    choice('$(list-ordered) Method', method.label, async () => {
      const picked = await vscode.window.showQuickPick(Object.values<Method>(METHODS), {
        title: 'What should happen?',
      });
      draft.method = picked ?? method;
    }),
  ];
  if (mayBeQueued(method)) {
    const when = draft.isQueued ? 'in its turn, in the queue' : 'now';
    rows.push(choice('$(watch) When', when, () => (draft.isQueued = !draft.isQueued)));
  }
  if (workdir === undefined || !setUp) return rows;

  rows.push(choice('$(hubot) Agents', describeAgents(setUp), () => chooseAndSave(services, workdir)));
  if (method.workflow === 'review') return rows;
  if (method.workflow !== 'spec' && method.workflow !== 'plan')
    rows.push(choice('$(beaker) Gates', describeGates(setUp), () => showGates(services, workdir)));
  if (setUp.uncommitted.length > 0 && setUp.hasCommittedFiles) rows.push(uncommittedRow(draft, setUp));
  return rows;
}

function describeRepository(workdir: string | undefined, setUp: SetUp | undefined): string {
  if (workdir === undefined) return 'choose one';
  const name = basename(workdir);
  if (!setUp) return name;
  if (!setUp.isRepository) return `${name}, which will become a git repository`;
  return `${name}, on ${setUp.branch ?? 'no branch'}`;
}

function describeAgents({ settings }: SetUp): string {
  const first = agentsInUse(settings).filter(({ isFallback }) => !isFallback);
  return (
    byName(first)
      .map((seats) => `${seats[0].name} ${jobsOf(seats)}`)
      .join(' · ') || 'none'
  );
}

function describeGates({ settings: { gates } }: SetUp): string {
  return gates.map(({ command }) => command).join(' · ') || 'none was found, so no test will check the change';
}

function uncommittedRow(draft: Draft, setUp: SetUp): ChoiceRow {
  // The user has now seen the choice, so they are not asked again.
  const isIncluded = (draft.includeUncommitted ??= includesUncommitted(setUp) ?? false);
  const files = counted(setUp.uncommitted.length, 'file');
  const value = isIncluded ? `${files} included; the result lands uncommitted` : `${files} left out`;
  return choice('$(diff) Uncommitted work', value, () => (draft.includeUncommitted = !isIncluded));
}
