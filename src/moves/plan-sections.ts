import type { Section } from '../agents/prompt.js';
import type { RunState } from '../model/state.js';

/** Whoever works on a step gets the whole documents, so that nothing is lost if the plan was cut up badly. */
export function planSections({ documents }: RunState, task: string): Section[] {
  const sections = [
    { title: 'The whole spec, for context', data: documents?.spec },
    { title: 'The design, for context', data: documents?.design },
    { title: 'The whole plan, for context', data: documents?.plan },
  ];
  return sections.filter(({ data }) => data && !task.includes(data.trim()));
}
