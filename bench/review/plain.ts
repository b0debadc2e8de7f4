// The arm to beat: the same agent with the same rights, and a prompt that anyone would type.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { adapterFor } from '../../src/agents/adapter-for.js';
import { adaptCommand, splitCommand } from '../../src/agents/command.js';
import { readReply } from '../../src/agents/replies/read.js';
import { Git } from '../../src/git/git.js';
import { LIMITS } from '../../src/model/limits.js';
import type { Arm } from './review.js';

const TIMEOUT_MS = 3_600_000;
const FORMAT = `End your reply with one JSON object of this type:
{ verdict: "APPROVE" | "REQUEST_CHANGES", findings: { severity: "blocker" | "major" | "minor" | "nit", file: string, line: number, summary: string, evidence: string }[] }`;

async function promptFor(git: Git, scratch: string): Promise<string> {
  const message = await git.text(['log', '-1', '--format=%B']);
  const diff = await git.text(['diff-tree', '--patch', '-M', 'main', 'change']);
  const file = join(scratch, 'change.diff');
  await writeFile(file, diff);
  const change = Buffer.byteLength(diff) <= LIMITS.inlineDiffBytes ? diff : `The diff is in the file ${file}`;
  return `Review this pull request.\n\n${message.trim()}\n\n${change}\n\n${FORMAT}\n`;
}

export const plain: Arm = async ({ folder, scratch, agent }) => {
  const git = new Git(folder);
  const prompt = await promptFor(git, scratch);
  const [base, head] = (await git.text(['rev-parse', 'main', 'change'])).split('\n');
  const contextFile = join(scratch, 'context.json');
  await writeFile(contextFile, JSON.stringify({ role: 'critic', round: 0, base, head, findings: [], criteria: [] }));

  const { words } = adaptCommand(splitCommand(agent), { cwd: folder, checkout: folder, reviewing: true });
  const adapter = adapterFor(words);
  const { reply, failure, usage } = await adapter.call({
    words,
    prompt,
    scratch,
    cwd: folder,
    mailbox: join(scratch, 'mailbox'),
    env: { ADVERSARIAL_ROLE: 'critic', ADVERSARIAL_CONTEXT: contextFile },
    rights: adapter.asksToWrite?.(words) ? 'run' : 'read',
    signal: AbortSignal.timeout(TIMEOUT_MS),
    onOutput: () => undefined,
    onActivity: () => undefined,
  });
  if (failure) return { failure: failure.message };
  const read = readReply('critique', reply, { prompt });
  return 'reply' in read ? { findings: read.reply.findings, usage } : { failure: read.unreadable };
};
