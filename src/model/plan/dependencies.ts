// From the words after "Dependencies:" to the ids of steps.
import { NONE } from './fields.js';
import type { FoundStep } from './found-step.js';

export interface Dependencies {
  /** Spelled as the steps' own ids. One that names no step is kept as written, for the check to report. */
  dependencies: string[];
  /** The step does not say, or not in ids alone, what it needs. So it waits for all that is written before it. */
  followsEarlier: boolean;
}

type Step = Pick<FoundStep, 'id' | 'title' | 'isOwnFormat'>;

const ID = /^(?:[a-z]{1,2}-?)?\d+(?:\.\d+)*[a-z]?$/i;
const RANGE = /^([a-z]*-?\d+) ?(?:[-–—]|\.{2,3}|to|through) ?([a-z]*-?\d+)$/i;
const STEP_WORD = /^(?:steps?|tasks?|phases?)? ?#?(?=\d|[a-z]{1,4}-?\d)/i;
/** Amid other words a bare number may be anything, as in "Node 20". */
const ID_IN_PROSE = /\b(?:(?:step|task|phase) #?|[a-z]{1,2}-?)\d+(?:\.\d+)*\b/gi;

/** `P-01` and `p1` are one id. */
export const plainId = (id: string): string => id.toLowerCase().replace(/^([a-z]*)[-_]?0*(?=\d)/, '$1');

/** Reads the dependencies of one plan's steps. */
export class DependencyReader {
  /** A step's place in the plan, by each name that it goes by. */
  readonly #places = new Map<string, number>();

  constructor(readonly steps: readonly Step[]) {
    const names = [
      ({ id }: Step) => plainId(id),
      ({ id }: Step) => plainId(id).replace(/^[a-z]+(?=\d)/, ''),
      ({ id }: Step) => `p${plainId(id)}`,
      ({ title }: Step) => plainId(title),
    ];
    for (const nameOf of names) {
      for (const [place, step] of steps.entries()) {
        if (!this.#places.has(nameOf(step))) this.#places.set(nameOf(step), place);
      }
    }
  }

  /** `lines` is undefined for a step that has no such field. */
  read(step: Step, lines: readonly string[] | undefined): Dependencies {
    const dependencies = new Set<string>();
    // In another tool's plan, a label with nothing after it more often stands above a block of code than for "none".
    let followsEarlier = lines === undefined || (!step.isOwnFormat && lines.every((line) => line === ''));
    for (const item of (lines ?? []).flatMap((line) => this.#itemsIn(line))) {
      const ids = this.#idsNamedBy(item, step);
      if (!ids) followsEarlier = true;
      for (const id of ids ?? this.#idsAmidProse(item, step)) dependencies.add(id);
    }
    return { dependencies: [...dependencies], followsEarlier };
  }

  #itemsIn(written: string): string[] {
    const line = withoutRemarks(withoutMarkup(written)).trim();
    if (NONE.test(line)) return [];
    if (this.#placeOf(line) !== undefined) return [line];
    const items = line.split(/[,;&+、]|\band\b/i).map((item) => item.trim().replace(/\.$/, ''));
    return items.filter((item) => item !== '');
  }

  /** Undefined unless the whole item is the name of a step, or a range of them. */
  #idsNamedBy(item: string, step: Step): string[] | undefined {
    const known = this.#idOf(item);
    if (known !== undefined) return [known];
    const name = item.replace(STEP_WORD, '');
    const [, from, to] = RANGE.exec(name) ?? [];
    if (from !== undefined && to !== undefined) return this.#idsBetween(from, to);
    // In another tool's plan a single word here is more often a library than a mistyped step.
    const isMistyped = step.isOwnFormat && /^(?!all$|everything$|previous$)\S+$/i.test(name);
    return ID.test(name) || isMistyped ? [name] : undefined;
  }

  #idsBetween(from: string, to: string): string[] {
    const [first, last] = [this.#placeOf(from), this.#placeOf(to)];
    if (first === undefined || last === undefined) return [this.#idOf(from) ?? from, this.#idOf(to) ?? to];
    return this.steps.slice(Math.min(first, last), Math.max(first, last) + 1).map(({ id }) => id);
  }

  #idsAmidProse(item: string, step: Step): string[] {
    const ids = (item.match(ID_IN_PROSE) ?? []).flatMap((name) => this.#idOf(name) ?? (/^P\d/.test(name) ? name : []));
    return ids.filter((id) => id !== step.id);
  }

  #placeOf(name: string): number | undefined {
    return this.#places.get(plainId(name)) ?? this.#places.get(plainId(name.replace(STEP_WORD, '')));
  }

  #idOf(name: string): string | undefined {
    return this.steps[this.#placeOf(name) ?? -1]?.id;
  }
}

/** Links, brackets, emphasis and quotes. */
const withoutMarkup = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\]\([^()]*\)|[[\]`*"“”]|(?<!\w)['_]|['_](?!\w)/g, '')
    .replace(/^\(([^()]*)\)$/, '$1');

/** The steps that a remark names, as in "(see P2)" or "in parallel with P2", are not needed by this one. */
const withoutRemarks = (text: string): string =>
  text
    .replace(/\([^()]*\)/g, '')
    .replace(/\b(?:(?:can |may )?runs? )?(?:in )?(?:parallel|independent|alongside)\b.*/i, '');
