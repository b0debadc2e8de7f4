/** What a task runner would run for one of its tasks. */
export interface Task {
  name: string | undefined;
  lines: string[];
  variables?: Record<string, string>;
}
