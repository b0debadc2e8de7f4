import { isAssignment } from './shell.js';
import { plain } from './text.js';

/** In the order in which make looks for them. */
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  /** In the order of the file. */
  rules: Map<string, Rule>;
  /** Every value that a variable is given. */
  variables: Map<string, string[]>;
  includes: string[];
}

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** Rules and variables as they are written: nothing is expanded, and both sides of a condition count. */
export function parseMakefile(text: string): Makefile {
  const makefile: Makefile = { rules: new Map(), variables: new Map(), includes: [] };
  let current: Rule[] = [];
  for (const line of plain(text).replaceAll('\\\n', ' ').split('\n')) {
    if (line.startsWith('\t')) {
      if (!/^\s*(@?#|$)/.test(line)) for (const rule of current) rule.recipe.push(line.trim());
      continue;
    }
    const code = line.replace(/#.*/, '').trim();
    const [, name, value = ''] = /^(?:(?:export|override) +)?([\w.-]+)\s*[:?+!]{0,2}=(.*)/.exec(code) ?? [];
    const [, targets, prerequisites = '', recipe] = /^([^:=]+)::?([^;]*)(?:;(.*))?/.exec(code) ?? [];
    if (name !== undefined) {
      const values = makefile.variables.get(name) ?? [];
      values.push(value.trim());
      makefile.variables.set(name, values);
    } else if (/^-?include /.test(code)) makefile.includes.push(...wordsOf(code).slice(1));
    else if (targets !== undefined) {
      current = wordsOf(targets).map((target) => {
        const rule = makefile.rules.get(target) ?? { prerequisites: [], recipe: [] };
        rule.prerequisites.push(...wordsOf(prerequisites));
        if (recipe !== undefined) rule.recipe.push(recipe.trim());
        makefile.rules.set(target, rule);
        return rule;
      });
    }
  }
  return makefile;
}

/** What a bare `make` builds. */
export const defaultGoal = ({ rules, variables }: Makefile): string | undefined =>
  variables.get('.DEFAULT_GOAL')?.at(-1) ?? [...rules.keys()].find((target) => !/^\.|%/.test(target));

export const isPhony = ({ rules }: Makefile, target: string): boolean =>
  rules.get('.PHONY')?.prerequisites.includes(target) ?? false;

/** Puts in the last value of each variable that the file defines, a few levels deep. */
export function expandVariables({ variables }: Makefile, line: string): string {
  const valueOf = (reference: string, name: string) =>
    name === 'MAKE' ? 'make' : (variables.get(name)?.at(-1) ?? reference);
  let text = line;
  for (let level = 0; level < 3 && text.length < 10_000; level++) text = text.replace(/\$[({]([\w.-]+)[)}]/g, valueOf);
  return text;
}

/** What the words after `make` ask for. `names` are the makefiles that it would try. */
export function makeCallOf(words: readonly string[]): { goals: string[]; directory: string; names: string[] } {
  const valueOf = (option: string) => (words.includes(option) ? words[words.indexOf(option) + 1] : undefined);
  const named = valueOf('-f');
  return {
    goals: words.filter(
      (word, at) => /^[^-\d]/.test(word) && !isAssignment(word) && !/^-[Cf]$/.test(words[at - 1] ?? ''),
    ),
    directory: valueOf('-C') ?? '.',
    names: named === undefined ? MAKEFILES : [named],
  };
}
