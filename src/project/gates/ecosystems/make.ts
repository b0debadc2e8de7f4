import { defaultGoal, isPhony, MAKEFILES, parseMakefile } from '../../makefile.js';
import type { Ecosystem } from '../check.js';

/** A bare `make` is a gate only if it makes a file: as a task, it could as well deploy or serve. */
const TASK =
  /^(help|usage|default|(un)?install|setup|init|deploy|release|publish|push|clean|run|serve|start|dev|up|watch|tests?|check)\b/;

/** For each gate, the targets that may do its work, best first. */
const TARGETS = {
  build: ['build', 'all'],
  test: ['test', 'check', 'tests'],
  lint: ['lint'],
  typecheck: ['typecheck', 'type-check', 'mypy'],
  format: ['format-check', 'fmt-check', 'check-format', 'check-fmt'],
};

export const make: Ecosystem = {
  manifest: /^(GNUmakefile|[Mm]akefile)$/,
  async checks({ names, read }) {
    const foundIn = MAKEFILES.find((candidate) => names.includes(candidate)) ?? '';
    const makefile = parseMakefile((await read(foundIn)) ?? '');
    const found = Object.entries(TARGETS).flatMap(([name, targets]) => {
      const target = targets.find((it) => makefile.rules.has(it));
      return target === undefined ? [] : { name, line: `make ${target}`, foundIn };
    });
    const goal = defaultGoal(makefile);
    const makesFile = goal !== undefined && !isPhony(makefile, goal) && !TASK.test(goal);
    const lacksBuild = !found.some(({ name }) => name === 'build');
    return makesFile && lacksBuild ? [{ name: 'build', line: 'make', foundIn }, ...found] : found;
  },
};
