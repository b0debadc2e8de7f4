// All that an editor's model can do: look at the worktree and, in the dev seat, edit it. It runs no command.
import { mkdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { ModelRequest } from '../../agents/editor-mailbox.js';
import { messageOf } from '../../model/errors.js';
import { configured, Git } from '../../git/git.js';
import { LIMITS } from '../../model/limits.js';
import { confine } from './confine.js';

export interface Workplace extends Pick<ModelRequest, 'cwd' | 'scratch' | 'mayEdit'> {
  /** The longest result that the model has room for. */
  resultChars: number;
}

const SEARCH_MS = 30_000;

const path = z.string().describe("From the project's root.");
const folder = path.optional();
const offset = z.coerce.number().int().nonnegative().optional().describe('Goes on where a long result was cut.');

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, place: Workplace) => string | Promise<string>,
) {
  const schema = z.object(shape);
  return { description, schema, run: (input: unknown, place: Workplace) => run(schema.parse(input), place) };
}
type Tool = ReturnType<typeof tool<z.ZodRawShape>>;

const READING: Record<string, Tool> = {
  list_files: tool(
    'Lists the files of the project, or of one folder.',
    { path: folder, offset },
    async (input, place) =>
      page(
        await git(['ls-files', '--cached', '--others', '--exclude-standard'], input.path, place),
        input.offset,
        place,
      ),
  ),
  search: tool(
    'Finds the lines that match a POSIX extended regular expression.',
    { pattern: z.string(), path: folder, offset },
    async (input, place) =>
      page(await git(['grep', '--untracked', '-nIE', '-e', input.pattern], input.path, place), input.offset, place),
  ),
  read_file: tool('Reads a text file, each line after its number and a tab.', { path, offset }, (input, place) => {
    const lines = read(confine(input.path, [place.cwd, place.scratch])).split(/\r?\n/);
    return page(lines.map((line, index) => `${index + 1}\t${line}`).join('\n'), input.offset, place);
  }),
};

const EDITING: Record<string, Tool> = {
  write_file: tool('Creates a file, or replaces all that it holds.', { path, content: z.string() }, (input, { cwd }) =>
    write(confine(input.path, [cwd]), input.content),
  ),
  edit_file: tool(
    'Replaces a piece of text that occurs exactly once in a file.',
    { path, old_text: z.string().min(1), new_text: z.string() },
    (input, { cwd }) => {
      const file = confine(input.path, [cwd]);
      const text = read(file);
      if (!Buffer.from(text).equals(readFileSync(file)))
        throw new Error('The file is not UTF-8, so it was left alone.');
      const inFile = (piece: string) => (text.includes('\r\n') ? piece.replace(/\r?\n/g, '\r\n') : piece);
      const pieces = text.split(inFile(input.old_text));
      if (pieces.length !== 2) throw new Error(`old_text occurs ${pieces.length - 1} times, and must occur once.`);
      return write(file, pieces.join(inFile(input.new_text)));
    },
  ),
  delete_file: tool('Deletes a file.', { path }, (input, { cwd }) => {
    confine(input.path, [cwd]);
    // A link goes itself, and what it leads to stays.
    rmSync(join(confine(dirname(input.path), [cwd]), basename(input.path)));
    return 'Deleted.';
  }),
};

const toolsOf = (mayEdit: boolean) => new Map(Object.entries(mayEdit ? { ...READING, ...EDITING } : READING));

export const describeTools = (mayEdit: boolean): { name: string; description: string; inputSchema: object }[] =>
  [...toolsOf(mayEdit)].map(([name, { description, schema }]) => ({
    name,
    description,
    inputSchema: z.toJSONSchema(schema, { target: 'openapi-3.0' }),
  }));

/** A mistake is a result too, so that the model can try again. Edits are done by the time that this returns. */
export async function useTool(name: string, input: unknown, place: Workplace): Promise<string> {
  try {
    const chosen = toolsOf(place.mayEdit).get(name);
    if (!chosen) throw new Error(`You have no tool named ${name}.`);
    return await chosen.run(input, place);
  } catch (error) {
    return `Error: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`;
  }
}

function page(text: string, from = 0, { resultChars }: Workplace): string {
  const end = from + resultChars;
  const more = `\n[Cut at character ${end} of ${text.length}. Call again with offset ${end} for the rest.]`;
  return text.slice(from, end) + (end < text.length ? more : '') || 'Nothing.';
}

function read(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error('That is not a file.');
  if (stats.size > LIMITS.diffBytes) throw new Error(`The file has more than ${LIMITS.diffBytes} bytes.`);
  return readFileSync(file, 'utf8');
}

/** By a rename, since the old file may be a hard link into a package store. */
function write(file: string, content: string): string {
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, content, { fsync: false });
  return 'Written.';
}

async function git(words: string[], within = '.', { cwd }: Workplace): Promise<string> {
  const pathspec = relative(realpathSync.native(cwd), confine(within, [cwd])) || '.';
  const settings = ['--literal-pathspecs', ...configured({ 'core.quotePath': 'false', 'color.grep': 'never' })];
  // `git grep` exits 1 when nothing matches.
  const options = { accept: [1], timeoutMs: SEARCH_MS, maxBytes: LIMITS.diffBytes };
  return new Git(cwd, settings).text([...words, '--', pathspec], options);
}
