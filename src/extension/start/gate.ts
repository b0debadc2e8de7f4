// A project's own test command. It is kept in the editor's state, where a repository cannot plant one.
import * as vscode from 'vscode';
import type { Flags } from '../../model/settings.js';
import type { Services } from '../services.js';
import { pickWorkdir } from './where.js';

const keyFor = (workdir: string) => `testCmd ${workdir}`;

export function rememberedGate({ context }: Services, workdir: string): Flags {
  const testCmd = context.workspaceState.get<string>(keyFor(workdir));
  return testCmd ? { testCmd } : {};
}

export async function setTestCommand(services: Services, folder?: string): Promise<void> {
  const workdir = folder ?? (await pickWorkdir(services));
  if (!workdir) return;
  const value = rememberedGate(services, workdir).testCmd;
  const prompt = 'A shell line that a change must pass. Leave it empty to have it detected.';
  const line = await vscode.window.showInputBox({ title: 'Test command', prompt, value, ignoreFocusOut: true });
  if (line !== undefined) await services.context.workspaceState.update(keyFor(workdir), line.trim());
}
