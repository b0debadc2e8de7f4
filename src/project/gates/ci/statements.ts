// A step's script, as the commands that can be judged and run one by one.
import { posix } from 'node:path';
import { quote } from 'shlex';
import { parse, type Statement } from 'unbash';
import type { Source } from '../check.js';
import { examine } from '../examine.js';
import { withVariables } from '../lines.js';
import { isMachineVariable, type Step } from './job.js';

export interface Command {
  folder: string;
  /** Without the variables, which stand before it in the gate's line. */
  text: string;
  variables: Record<string, string>;
  /** The task that it is part of. */
  task?: string | undefined;
}

/** The commands of `a && b`, if that is all that the statement is. */
function plainPartsOf(script: string, { command, background }: Statement): string[] | undefined {
  const isChain = command.type === 'AndOr' && !command.operators.includes('||');
  const parts = isChain ? command.commands : [command];
  if (
    background ||
    parts.some((part) => part.type !== 'Command' || part.redirects.some(({ type }) => type === 'HereDoc'))
  )
    return undefined;
  return parts.map(({ pos, end }) => script.slice(pos, end).replace(/\s*\\\n\s*/g, ' '));
}

/** Commands that change the shell for those that follow. */
const CHANGES_THE_SHELL =
  /^((export|source|\.|pushd|popd|unset|trap|cd|exit) |set \+\w*e|\w+=("[^"]*"|'[^']*'|\$\(.*\)|\S*)$)/;
const CANNOT_FAIL = /\|\| *(true|:|exit 0|echo [^;&|]*)$|--exit-zero/;
const CHANGE_OF_FOLDER = /^cd (["']?)([\w.@][\w./@ -]*)\1$/;
const EXPORT = /^export (\w+)=(["']?)([^"'$`\s]*)\2$/;

/** Puts in the step's own variables, where that needs no quoting. */
const withValues = (script: string, variables: Step['variables']): string =>
  script.replace(/\$(?:\{(\w+)\}|(\w+))/g, (written, braced?: string, bare?: string) => {
    const name = braced ?? bare ?? '';
    const value = Object.hasOwn(variables, name) && !script.includes(`${name}=`) ? variables[name] : undefined;
    return value !== undefined && /^[\w./:=@, -]*$/.test(value) ? value : written;
  });

async function isNeedless(source: Source, folder: string, text: string): Promise<boolean> {
  return CANNOT_FAIL.test(text) || (await examine(source, folder, text)).purpose === 'install';
}

/** An `if` or a pipeline that installs or prints, and neither checks nor fails on purpose. */
async function onlyInstalls(source: Source, folder: string, text: string): Promise<boolean> {
  const { commands, purpose } = await examine(source, folder, text);
  const isCondition = (program = '') => text.startsWith('if ') && /^(\[+|test|grep|command)$/.test(program);
  const unknown = commands.filter(({ tool, words }) => !tool && !isCondition(words[0]));
  const installs = commands.some(({ tool }) => tool?.purpose === 'install');
  const hasOwnWork = unknown.some(({ words }) => !installs || /^exit$|\//.test(words[0] ?? ''));
  return (
    purpose === undefined &&
    !hasOwnWork &&
    commands.every(({ tool }) => tool?.purpose !== 'prepare') &&
    !/(^|[\n;]|then |export )\s*\w+=/.test(text)
  );
}

/** A script with conditions, pipes or variables of its own stays whole, less its installs. */
export async function commandsOfStep(source: Source, step: Step): Promise<Command[]> {
  const script = withValues(step.script, step.variables);
  const variables = Object.fromEntries(
    Object.entries(step.variables).filter(
      ([name, value]) => !/^$|\$/.test(value) && (!isMachineVariable(name) || script.includes(`$${name}`)),
    ),
  );
  const { commands: statements, errors } = parse(script);
  const commands: Command[] = [];
  const kept: string[] = [];
  let isPlain = !errors?.length;
  let [folder, exported] = [step.folder, variables];

  for (const statement of statements) {
    const parts = plainPartsOf(script, statement);
    const whole = script.slice(statement.pos, statement.end).trim();
    if (!parts && ((await isNeedless(source, folder, whole)) || (await onlyInstalls(source, folder, whole)))) continue;
    isPlain &&= parts !== undefined;
    const useful: string[] = [];
    for (const text of parts ?? [whole]) {
      const [into, [, name, , value = ''] = []] = [CHANGE_OF_FOLDER.exec(text)?.[2], EXPORT.exec(text) ?? []];
      if (into !== undefined) folder = posix.join(folder, into).replace(/(.)\/$/, '$1');
      else if (name !== undefined) exported = { ...exported, [name]: value };
      else if (await isNeedless(source, folder, text)) continue;
      else {
        isPlain &&=
          !CHANGES_THE_SHELL.test(text) &&
          !Object.keys(exported).some((it) => text.includes(`$${it}`) || text.includes(`\${${it}`));
        commands.push({ folder, text, variables: exported });
      }
      useful.push(text);
    }
    if (useful.length > 0) kept.push(useful.join(' && '));
  }
  if (isPlain) return commands;
  const text = `bash -e${step.pipefail ? 'o pipefail -' : ''}c ${quote(kept.join('\n'))}`;
  return [{ folder: step.folder, text, variables }];
}

/** What differs between CI's throwaway machine and a worktree. */
const ADJUSTMENTS: [RegExp, string][] = [
  [/^cargo \+(stable|[\d.]+) /, 'cargo '],
  // Another job's folder may be there already.
  [/\bmkdir (?!-)/g, 'mkdir -p '],
  // An install would offer code that nobody has approved to the user's other projects.
  [/^((?:\.\/)?mvnw? (?:.* )?)install\b/, '$1verify'],
  [/^((?:python3? -m )?flake8)(?= \.( |$)|( -\S+)*$)/, '$1 --extend-exclude=.venv'],
];

export const lineOf = ({ text, variables }: Command): string =>
  withVariables(
    variables,
    ADJUSTMENTS.reduce((line, [from, to]) => line.replace(from, to), text),
  );
