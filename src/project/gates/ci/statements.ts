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

/** The statements of a script that matter here. One that is `isPlain` is a chain of simple commands, its `parts`. */
async function statementsOf(
  source: Source,
  folder: string,
  script: string,
): Promise<{ parts: string[]; isPlain: boolean }[]> {
  const { commands, errors = [] } = parse(script);
  if (errors.length > 0) return [{ parts: [script], isPlain: false }];
  const statements = commands.map(async (statement) => {
    const plain = plainPartsOf(script, statement);
    const whole = script.slice(statement.pos, statement.end).trim();
    if (!plain && (await onlyInstalls(source, folder, whole))) return [];
    const needless = await Promise.all((plain ?? [whole]).map((text) => isNeedless(source, folder, text)));
    const parts = (plain ?? [whole]).filter((_, at) => !needless[at]);
    return parts.length > 0 ? [{ parts, isPlain: plain !== undefined }] : [];
  });
  return (await Promise.all(statements)).flat();
}

/** Each command with the folder and the variables that those before it leave. Undefined if only a shell can tell. */
function oneByOne(texts: readonly string[], start: Omit<Command, 'text'>): Command[] | undefined {
  let { folder, variables } = start;
  const commands: Command[] = [];
  for (const text of texts) {
    const into = CHANGE_OF_FOLDER.exec(text)?.[2];
    const [, name, , value = ''] = EXPORT.exec(text) ?? [];
    const readsVariable = Object.keys(variables).some((it) => text.includes(`$${it}`) || text.includes(`\${${it}`));
    if (into !== undefined) folder = posix.join(folder, into).replace(/(.)\/$/, '$1');
    else if (name !== undefined) variables = { ...variables, [name]: value };
    else if (readsVariable || CHANGES_THE_SHELL.test(text)) return undefined;
    else commands.push({ folder, text, variables });
  }
  return commands;
}

/** A script with conditions, pipes or variables of its own stays whole, less its installs. */
export async function commandsOfStep(source: Source, step: Step): Promise<Command[]> {
  const { folder } = step;
  const script = withValues(step.script, step.variables);
  const matters = ([name, value]: [string, string]) =>
    !/^$|\$/.test(value) && (!isMachineVariable(name) || script.includes(`$${name}`));
  const variables = Object.fromEntries(Object.entries(step.variables).filter(matters));
  const statements = await statementsOf(source, folder, script);
  const texts = statements.flatMap(({ parts }) => parts);
  const separate = statements.every(({ isPlain }) => isPlain) ? oneByOne(texts, { folder, variables }) : undefined;
  if (separate) return separate;
  const whole = statements.map(({ parts }) => parts.join(' && ')).join('\n');
  return [{ folder, text: `bash ${step.pipefail ? '-eo pipefail -c' : '-ec'} ${quote(whole)}`, variables }];
}

/** What differs between CI's throwaway machine and a worktree. */
const ADJUSTMENTS: [RegExp, string][] = [
  [/^cargo \+(stable|[\d.]+) /, 'cargo '],
  // The worktree's environment has only the newer name.
  [/^py\.test\b/, 'pytest'],
  // Another job's folder may be there already.
  [/\bmkdir (?!-)/g, 'mkdir -p '],
  // An install would offer code that nobody has approved to the user's other projects.
  [/^((?:\.\/)?mvnw? (?:.* )?)install\b/, '$1verify'],
  [/^((?:python3? -m )?flake8)(?= \.( |$)|( -\S+)*$)/, '$1 --extend-exclude=.venv'],
];

export const lineOf = ({ text, variables }: Command): string =>
  withVariables(
    /^(mkdir|cp|mv|ln|touch|chmod) /.test(text) ? {} : variables,
    ADJUSTMENTS.reduce((line, [from, to]) => line.replace(from, to), text),
  );
