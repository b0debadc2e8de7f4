// What can be started from a spec, a plan or a list of deliverables, and what is wrong with a plan.
import { basename } from 'node:path/posix';
import * as vscode from 'vscode';
import { parseDeliverables } from '../../model/deliverables.js';
import { UsageError } from '../../model/errors.js';
import { checkPlan } from '../../model/plan-check.js';
import { looksLikePlan, parsePlan, type Plan } from '../../model/plan.js';
import { criteriaOf, requirementsOf } from '../../model/spec-items.js';
import { lineRange } from '../messages.js';

const isNamed = ({ uri }: vscode.TextDocument, word: string) =>
  basename(uri.path)
    .toLowerCase()
    .split(/[^a-z]+/)
    .includes(word);

function planIn(document: vscode.TextDocument): Plan | undefined {
  const text = document.getText();
  return looksLikePlan(text, basename(document.uri.path)) ? parsePlan(text) : undefined;
}

export function lensesOf(document: vscode.TextDocument): vscode.CodeLens[] {
  const lens = (line: number, title: string, command: string, ...rest: string[]) =>
    new vscode.CodeLens(lineRange(line), {
      title,
      command: `adversarialLoop.${command}`,
      arguments: [document.uri, ...rest],
    });
  const text = document.getText();

  if (document.uri.path.endsWith('/.adveloop/deliverables.md'))
    return deliverablesIn(text).flatMap(({ line, number }, index) => [
      ...(index === 0 ? [lens(1, '$(run-all) Run all deliverables', 'runDeliverables')] : []),
      lens(line, '$(play) Run this deliverable', 'runDeliverables', String(number)),
    ]);

  const plan = planIn(document);
  if (plan)
    return [
      lens(1, '$(run-all) Run plan', 'runPlan'),
      lens(1, 'Review plan', 'reviewFile'),
      ...plan.steps
        .filter(({ done }) => !done)
        .map(({ line, id }) => lens(line, '$(play) Run this step', 'runPlan', id)),
    ];

  const isSpec = isNamed(document, 'spec') || requirementsOf(text).length + criteriaOf(text).length > 0;
  if (isSpec) return [lens(1, '$(play) Run', 'start'), lens(1, '$(list-ordered) Plan', 'writePlan')];
  return isNamed(document, 'brief') ? [lens(1, '$(play) Start from this brief', 'startFromBrief')] : [];
}

function deliverablesIn(text: string): ReturnType<typeof parseDeliverables> {
  try {
    return parseDeliverables(text);
  } catch (error) {
    if (error instanceof UsageError) return []; // the list is being written
    throw error;
  }
}

export function faultsOf(document: vscode.TextDocument): vscode.Diagnostic[] {
  const plan = planIn(document);
  return (plan ? checkPlan(plan) : []).map(({ line, message }) => {
    const { range } = document.lineAt(Math.min(line, document.lineCount) - 1);
    return Object.assign(new vscode.Diagnostic(range, message), { source: 'Adversarial Loop' });
  });
}
