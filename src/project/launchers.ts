// Programs that only start another: `uv run --locked pytest -q` is pytest.
import { isAssignment, programName } from './shell.js';
import { anyOf } from './text.js';

/** These give a program its Python environment, which a worktree already has. */
export const PYTHON_LAUNCHER = /^(uvx|(uv( tool)?|poetry|pdm|pipenv|pipx) run)(?= )/;

const LAUNCHER = anyOf([
  /^(then|do|else|elif|if|while|!|\{|env|cross-env|exec|time|nice|timeout|xargs|xvfb-run)(?= )/,
  /^(npx|bunx|pnpx|(npm|pnpm|yarn|bundle|composer) (exec|dlx)|corepack(?= (npm|pnpm|yarn) ))(?= )/,
  /^((c8|nyc)(?! report| check-)|ruby -S|coverage run|python[\d.]*( -[BIbsuW]\w*| -X \S+| error)* -m)(?= )/,
  PYTHON_LAUNCHER,
]);

const OPTION_WITH_VALUE =
  /^(-p|-r|--(with|with-requirements|from|spec|python|package|(only-|no-)?group|extra|source|include|exclude|omit|rcfile|reporter|lines))$/;

/** How many of the first words are a launcher and its options. */
export function lengthOfLauncher(words: readonly string[], launchers = LAUNCHER): number {
  const [first = '', ...rest] = words;
  let length = launchers.exec([programName(first), ...rest].join(' '))?.[0].split(' ').length ?? 0;
  while (length > 0 && /^(-|\d+[smh]?$)/.test(words[length] ?? ''))
    length += OPTION_WITH_VALUE.test(words[length] ?? '') ? 2 : 1;
  return length;
}

/** Where the program that does the work stands among a command's words. */
export function startOfProgram(words: readonly string[]): number {
  let at = 0;
  for (let length = 1; length > 0; at += length)
    length = isAssignment(words[at] ?? '') ? 1 : lengthOfLauncher(words.slice(at));
  return at;
}
