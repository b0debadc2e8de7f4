// Follows a gate's line through package scripts, Makefiles and script files.
import { posix } from 'node:path';
import type { ReadFile } from '../model/change.js';
import { composerScripts } from './composer-json.js';
import { startOfProgram } from './launchers.js';
import { defaultGoal, expandVariables, isPhony, makeCallOf, parseMakefile } from './makefile.js';
import { parsePackage, scriptCallOf } from './package-json.js';
import { commandsOf, isAssignment, programName } from './shell.js';
import { literal } from './text.js';

/** Something that a gate runs. */
export interface Part {
  file: string;
  /** Such as `the script "test"`. */
  label: string;
  /** A word on the line where it is defined. */
  clue: string;
  /** Empty for something that would run if it were there. */
  text: string;
  /** `list`: more words only make it do more. `file`: a whole script. */
  kind: 'line' | 'list' | 'file';
}

/** A command that leads no further. */
export interface Reached {
  folder: string;
  /** From the program on, without what launches it. */
  words: string[];
  /** It runs whenever the line does, and its failure is the line's. */
  isCertain: boolean;
  /** A package manager provides the program. */
  isPackaged: boolean;
}

/** Where a line stands, and what holds for all its commands. */
type Context = Omit<Reached, 'words'>;

/** Signs that a command of a line may be passed over, or may fail unnoticed. */
const BRANCHES = /\b(if|case)\b|[|;]|(?<![&>])&(?!&)/;
const PACKAGE_LAUNCHER = /^(npx|npm|pnpx?|pnpm|yarn|bunx?|bundle|composer)$/;
const INTERPRETER = /^((ba|z|da)?sh|source|\.|node|tsx|ts-node|python[\d.]*|ruby|perl|php|pwsh|powershell)$/;
const SHELL_SCRIPT = /\.((ba|z)?sh|bat|cmd|ps1)$|(^|\/)[^./]+$/;
const TOOLING = /(^|[/._-])(scripts?|tools?|tasks?|ci|tests?|checks?|build|lint|verify|run|runner|gate|make)[/._-]/i;

/** `node src/app.js` starts the product, whose change is the point of a run. */
export const mayBeScript = (path: string): boolean =>
  SHELL_SCRIPT.test(path) ||
  (/\.([cm]?[jt]s|py|rb|pl|php)$/.test(path) && TOOLING.test(path) && !/^(src|lib)\//.test(path));

export class Reach {
  readonly parts = new Map<string, Part>();
  readonly commands: Reached[] = [];

  /** `members` are the folders of the workspace packages that are worth following. */
  constructor(
    private readonly read: ReadFile,
    private readonly members: readonly string[],
  ) {}

  /** False if it was reached before. */
  private add(part: Part): boolean {
    const key = `${part.file}\0${part.label}`;
    return !this.parts.has(key) && Boolean(this.parts.set(key, part));
  }

  private async readInside(path: string): Promise<string | undefined> {
    return /^\.\.|^\/|[$*\0\n]/.test(path) ? undefined : this.read(path);
  }

  line(line: string, folder = '.'): Promise<void> {
    return this.follow(line, { folder, isCertain: true, isPackaged: false });
  }

  private async follow(line: string, start: Context): Promise<void> {
    const context = { ...start, isCertain: start.isCertain && !BRANCHES.test(line) };
    for (const command of commandsOf(line)) {
      const all = command.map(({ text }) => text);
      const at = startOfProgram(all);
      const words = all.slice(at);
      if (words[0] === 'cd') {
        if (!/[$~]/.test(words.join())) context.folder = posix.join(context.folder, words[1] ?? '.');
      } else if (words.length > 0 && !(await this.enter(words, context))) {
        const isPackaged = context.isPackaged || all.slice(0, at + 1).some((word) => PACKAGE_LAUNCHER.test(word));
        this.commands.push({ ...context, isPackaged, words });
      }
    }
  }

  /** Follows a command that starts others. False if it is not known what those are. */
  private async enter([first = '', ...words]: readonly string[], context: Context): Promise<boolean> {
    const program = programName(first);
    const operands = words.filter((word) => !word.startsWith('-') && !isAssignment(word));
    const call = scriptCallOf([program, ...words]);
    if (/^g?make$/.test(program)) return this.make(words, context);
    if (program === 'composer')
      return this.composerScript(
        operands.find((word) => !/^run(-script)?$/.test(word)),
        context,
      );
    if (call) {
      const home = posix.join(context.folder, call.folder);
      const isThere = await this.script(call.script, {
        ...context,
        folder: home,
        isCertain: context.isCertain && !call.inWorkspaces,
      });
      for (const folder of call.inWorkspaces ? this.members : [])
        await this.script(call.script, { ...context, folder });
      return isThere && !call.inWorkspaces;
    }
    if (/^(npm-run-all2?|run-[sp]|concurrently|nx)$/.test(program)) return this.several(operands, context);
    const inline = words.find((_, at) => /^-\w*c$/.test(words[at - 1] ?? ''));
    if (program.endsWith('sh') && inline !== undefined) {
      await this.follow(inline, context);
      return true;
    }
    if (INTERPRETER.test(program))
      for (const word of operands.filter(mayBeScript).slice(0, 3)) await this.file(word, context);
    else if (/[/\\]/.test(first)) await this.file(first, context);
    return false;
  }

  private async scriptsIn(folder: string): Promise<Map<string, string>> {
    return new Map(Object.entries(parsePackage(await this.readInside(posix.join(folder, 'package.json'))).scripts));
  }

  private async script(name: string, context: Context): Promise<boolean> {
    // pnpm takes a pattern between slashes.
    const pattern = /^\/\^?([\w:-]+)(\.[*+])?\/$/.exec(name)?.[1];
    if (pattern !== undefined) return this.several([`${pattern}*`], context);
    const file = posix.join(context.folder, 'package.json');
    const scripts = await this.scriptsIn(context.folder);
    for (const each of scripts.has(name) ? [`pre${name}`, name, `post${name}`] : []) {
      const text = scripts.get(each) ?? '';
      if (this.add({ file, label: `the script "${each}"`, clue: `"${each}"`, text, kind: 'line' }))
        await this.follow(text, { ...context, isPackaged: true });
    }
    return scripts.has(name);
  }

  private async composerScript(name = '', context: Context): Promise<boolean> {
    const file = posix.join(context.folder, 'composer.json');
    const lines = composerScripts(await this.readInside(file)).get(name);
    if (lines === undefined) return false;
    if (!this.add({ file, label: `the script "${name}"`, clue: `"${name}"`, text: lines.join('\n'), kind: 'line' }))
      return true;
    for (const line of lines)
      await this.follow(
        line.replace(/^@(php |composer )?/, (_, tool) => (tool === 'php ' ? '' : 'composer ')),
        { ...context, isPackaged: true },
      );
    return true;
  }

  /** Tools that take the names of scripts, patterns of them, or whole lines. */
  private async several(operands: readonly string[], context: Context): Promise<boolean> {
    const names = [...(await this.scriptsIn(context.folder)).keys()];
    const before = this.commands.length;
    for (const operand of operands) {
      const pattern = new RegExp(
        `^${operand
          .replace(/^(p?npm|yarn):/, '')
          .split(/\*+/, 4)
          .map(literal)
          .join('.*')}$`,
      );
      for (const name of names) if (pattern.test(name)) await this.script(name, context);
      if (operand.includes(' ')) await this.follow(operand, context);
    }
    return this.commands.length > before;
  }

  private async file(word: string, context: Context): Promise<void> {
    const file = posix.join(context.folder, word.replaceAll('\\', '/'));
    const text = mayBeScript(file) && !file.includes('node_modules/') ? await this.readInside(file) : undefined;
    if (text === undefined || !this.add({ file, label: 'this script', clue: '', text, kind: 'file' })) return;
    if (SHELL_SCRIPT.test(file)) await this.follow(text.replace(/^[ \t]*#.*/gm, ''), { ...context, isCertain: false });
  }

  private async make(words: readonly string[], context: Context): Promise<boolean> {
    const { goals, names, directory } = makeCallOf(words);
    const folder = posix.join(context.folder, directory);
    const before = this.commands.length;
    for (const name of names) {
      const file = posix.join(folder, name);
      const text = await this.readInside(file);
      if (text !== undefined) {
        await this.makefile(file, text, goals, { ...context, folder });
        break;
      }
      // One that comes earlier in make's order would take the place of the real one.
      this.add({ file, label: 'the choice of makefile', clue: '', text: '', kind: 'line' });
    }
    return this.commands.length > before;
  }

  private async makefile(file: string, text: string, goals: readonly string[], context: Context): Promise<void> {
    const makefile = parseMakefile(text);
    const expand = (line: string) => expandVariables(makefile, line).replace(/\$[({][\w.-]+[)}]/g, '');
    const variables = new Set(['SHELL', '.SHELLFLAGS', 'MAKEFLAGS']);
    /** Variables that start a command, or steer one, rather than listing files. */
    const steering = new Set(variables);
    const noteVariables = (line: string) =>
      [...line.matchAll(/\$[({]([\w.-]+)/g)].forEach(([, name = '']) => variables.add(name));
    const targets = new Set(['.IGNORE', ...(goals.length > 0 ? goals : [defaultGoal(makefile) ?? ''])]);
    this.add({ file, label: 'the choice of makefile', clue: '', text: file, kind: 'line' });

    for (const target of targets) {
      const rule = makefile.rules.get(target);
      if (!rule && target !== '.IGNORE') continue;
      const { prerequisites = [], recipe = [] } = rule ?? {};
      const isTask = target === '.IGNORE' || goals.includes(target) || isPhony(makefile, target);
      const label = `the recipe of "${target}"`;
      const lines = target === '.IGNORE' && rule ? ['ignore errors'] : recipe;
      if (!this.add({ file, label, clue: recipe[0] ?? target, text: lines.join('\n'), kind: isTask ? 'line' : 'list' }))
        continue;
      // What a file is made from is the product's business.
      if (!isTask) {
        // Yet a target that is not marked as a task may be one.
        for (const command of /[./]/.test(target) ? [] : commandsOf(expand(recipe.join('\n')).replace(/^[@+-]+/gm, '')))
          this.commands.push({ ...context, isCertain: false, words: command.map(({ text }) => text) });
        continue;
      }
      this.add({
        file,
        label: `what "${target}" depends on`,
        clue: target,
        text: prerequisites.join(' '),
        kind: 'list',
      });
      for (const line of [...prerequisites, ...recipe]) noteVariables(line);
      for (const word of expand(prerequisites.join(' ')).split(' ')) targets.add(word);
      for (const line of recipe) steering.add(/^[@+-]*\$[({]([\w.-]+)/.exec(line)?.[1] ?? '');
      for (const line of recipe)
        await this.follow(expand(line).replace(/^[@+-]+/, ''), {
          ...context,
          isCertain: context.isCertain && !/^[@+]*-/.test(line),
        });
    }
    for (const name of variables) {
      const values = makefile.variables.get(name) ?? [];
      const kind = steering.has(name) || /TEST.*(FLAGS|ARGS|OPTS)/.test(name) || values.length === 0 ? 'line' : 'list';
      this.add({ file, label: `the variable ${name}`, clue: name, text: values.join(' '), kind });
      values.forEach(noteVariables);
    }
    for (const name of makefile.includes) {
      const included = posix.join(context.folder, name);
      const content = await this.readInside(included);
      const isNew = this.add({
        file,
        label: `the inclusion of ${name} for ${goals.join()}`,
        clue: name,
        text: name,
        kind: 'line',
      });
      if (content !== undefined && isNew) await this.makefile(included, content, [...targets], context);
    }
  }
}
