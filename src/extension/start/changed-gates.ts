import type { Services } from '../services.js';

/** The gates that the user has added, changed or removed in a folder's list, each as `NAME=LINE`. */
export function changedGates({ context: { workspaceState } }: Services, workdir: string): string[] {
  // Version 0.1 kept only a test command.
  const test = workspaceState.get<string>(`testCmd ${workdir}`);
  return workspaceState.get<string[]>(`gates ${workdir}`) ?? (test ? [`test=${test}`] : []);
}

export const saveChangedGates = ({ context }: Services, workdir: string, gates: string[]): Thenable<void> =>
  context.workspaceState.update(`gates ${workdir}`, gates);
