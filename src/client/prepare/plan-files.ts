// The files that make up a plan. Other tools keep a folder for each feature: its tasks, its spec and its design.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, parse, relative } from 'node:path';
import picomatch from 'picomatch';
import { UsageError } from '../../model/errors.js';
import { listed } from '../../model/words.js';
import { ifPresent, statsOf } from '../../store/files.js';
import { readText, refuseOversize } from '../../store/text.js';

const TASKS = ['tasks.md', 'tasks.json'];
/** As spec-kit, Kiro, OpenSpec and Task Master name them. */
const SPECS = ['{spec,requirements,proposal}.md', 'specs/*/spec.md', 'docs/prd.{md,txt}'];
const DESIGNS = ['{plan,design,research,data-model,quickstart}.md'];
const FINISHED_WORK = ['archive', 'completed', 'node_modules', '.git'];
const DEEPEST = 4;

/** The file itself, or the one in a folder that lists the work. */
export function planFileAt(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
  const files = filesBelow(path, DEEPEST);
  const choices = [
    files.filter((file) => TASKS.includes(file)),
    files.filter((file) => TASKS.includes(basename(file))),
    files.filter((file) => file === 'plan.md'),
    files.filter((file) => file.endsWith('.md')),
  ].find((found) => found.length > 0);
  const [file, ...others] = choices ?? [];
  if (file === undefined) throw new UsageError(`The folder ${path} holds no plan, such as a tasks.md or a plan.md.`);
  if (others.length > 0)
    throw new UsageError(`The folder ${path} holds several plans: ${listed([file, ...others])}. Name one of them.`);
  return join(path, file);
}

/** The file's stem. But every feature's list is called tasks.md, so its folder names that. */
export function nameOfDocument(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return basename(path);
  const folder = featureFolderOf(path);
  return folder === undefined || statsOf(join(folder, '.git')) ? parse(path).name : basename(folder);
}

/** The spec and the design that lie with a list of tasks. */
export function documentsBeside(planFile: string): { spec?: string; design?: string } {
  const folder = featureFolderOf(planFile);
  if (folder === undefined) return {};
  // At the top of a repository, specs/ holds those of all its features.
  const files = filesBelow(folder, statsOf(join(folder, '.git')) ? 1 : 3);
  const textOf = (patterns: string[]) => {
    const texts = files
      .filter((file) => picomatch.isMatch(file, patterns, { nocase: true }))
      .map((file) => `<!-- ${file} -->\n\n${readText(join(folder, file)).trim()}`);
    const text = texts.join('\n\n');
    refuseOversize(Buffer.byteLength(text), `The text of the documents in ${folder}`);
    return text || undefined;
  };
  return { spec: textOf(SPECS), design: textOf(DESIGNS) };
}

/** The spec that a plan's front matter names, if it is in one of these folders. */
export function namedSpec(name: string, planFile: string | undefined, workdir: string): string | undefined {
  if (isAbsolute(name) || name.includes('..')) return undefined;
  const file = [planFile ? dirname(planFile) : [], workdir]
    .flat()
    .map((folder) => join(folder, `${name.replace(/\.md$/, '')}.md`))
    .find((candidate) => candidate !== planFile && statsOf(candidate)?.isFile());
  return file && readText(file);
}

function featureFolderOf(planFile: string): string | undefined {
  if (!TASKS.includes(basename(planFile).toLowerCase())) return undefined;
  const folder = dirname(planFile);
  return basename(folder) === 'tasks' ? dirname(folder) : folder;
}

/** Paths from `top`, with forward slashes. Links are left out: one could put any file of the user's in a prompt. */
function filesBelow(top: string, depth: number, folder = top): string[] {
  const entries = ifPresent(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const paths = entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile()) return relative(top, path).replaceAll('\\', '/');
    const isSearched = entry.isDirectory() && depth > 1 && !FINISHED_WORK.includes(entry.name);
    return isSearched ? filesBelow(top, depth - 1, path) : [];
  });
  return paths.sort();
}
