import type { Section } from '../outline.js';

/** A step as it stands in its document, before its fields are read. */
export interface FoundStep {
  id: string;
  title: string;
  /** Its lines, counted from 0, up to but not including `end`. */
  line: number;
  end: number;
  /** Its text, heading by heading. */
  parts: Pick<Section, 'title' | 'body'>[];
  under?: Section;
  done: boolean;
  /** Written as `P1`, the way that the plan writer does. */
  isOwnFormat: boolean;
}
