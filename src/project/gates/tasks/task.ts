/** What a task runner would run for one of its tasks. */
export interface Task {
  name: string | undefined;
  lines: string[];
  /** What the runner would install for it, as requirement lines. */
  requirements?: string[];
  variables?: Record<string, string>;
}
