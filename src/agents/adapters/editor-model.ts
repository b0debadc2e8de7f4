// `vscode-lm <vendor>/<model id>`: a language model of the editor's, served by whichever window has the repository open.
import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { identify, isAlive } from '../../process/identity.js';
import { removePath } from '../../store/busy-files.js';
import { replaceFile } from '../../store/files.js';
import type { Adapter, AgentCall, AgentResult } from '../adapter.js';
import * as mail from '../editor-mailbox.js';
import { readFailure, setbackOf } from '../failures.js';

/** A window that crashes says nothing, so its process is looked at this often while it holds a call. */
const CHECK_MS = 1000;

const failed = (message: string): AgentResult => ({ reply: '', failure: { kind: 'other', message } });

export const editorModel: Adapter = {
  name: mail.EDITOR_MODEL,
  abilities: () => ({
    rights: ['read', 'edit'],
    unsandboxed: false,
    confinable: false,
    resumes: false,
    tunable: { model: false, effort: false },
  }),

  async call(call) {
    const { words, mailbox, prompt, cwd, scratch, rights } = call;
    const model = words.slice(1).join(' ');
    if (!model.includes('/')) return failed(`names no model; write ${mail.EDITOR_MODEL} <vendor>/<model id>`);
    const worker = identify(process.pid);
    const request: mail.ModelRequest = { model, prompt, cwd, scratch, worker, mayEdit: rights === 'edit' };
    mkdirSync(mailbox, { recursive: true });
    const progress = openSync(join(mailbox, mail.PROGRESS), 'w+');
    try {
      replaceFile(join(mailbox, mail.REQUEST), JSON.stringify(request));
      let requests = 0;
      const follow = follower(progress, call, () => requests++);
      const reply = await replyTo(call, model, follow);
      return { ...resultOf(reply), usage: { requests } };
    } finally {
      closeSync(progress);
      // The request goes first, so that no window can take it while the rest is cleared.
      removePath(join(mailbox, mail.REQUEST));
      for (const name of readdirSync(mailbox)) removePath(join(mailbox, name));
    }
  },
};

function resultOf(reply: mail.ModelReply | undefined): AgentResult {
  if (!reply) return failed('was stopped');
  if ('reply' in reply) return reply;
  const { kind, failure } = reply;
  return { reply: '', ...(kind ? setbackOf(kind, `failed: ${failure}`) : readFailure('failed', failure)) };
}

/** Gives a function that passes on what the window has added to its progress file. */
function follower(descriptor: number, { onActivity, onOutput }: AgentCall, onRequest: () => void): () => void {
  let unfinished = Buffer.alloc(0);
  return () => {
    const bytes = Buffer.concat([unfinished, readFileSync(descriptor)]);
    const end = bytes.lastIndexOf('\n') + 1;
    unfinished = bytes.subarray(end);
    for (const line of bytes.toString('utf8', 0, end).split('\n').filter(Boolean)) {
      const { activity, output, request } = mail.progressSchema.parse(JSON.parse(line));
      if (request) onRequest();
      if (activity) onActivity(activity);
      onOutput(Buffer.from(activity ? `\n[${activity}]\n` : (output ?? '')));
    }
  };
}

/** Nothing, if the call is stopped first. */
async function replyTo(call: AgentCall, model: string, follow: () => void): Promise<mail.ModelReply | undefined> {
  const { mailbox, signal } = call;
  let wake: () => void = () => undefined;
  const stir = () => wake();
  const watcher = watch(mailbox, stir).on('error', stir);
  signal.addEventListener('abort', stir);
  try {
    for (let waiting = false; !signal.aborted;) {
      const names = readdirSync(mailbox);
      follow();
      if (names.includes(mail.REPLY))
        return mail.replySchema.parse(JSON.parse(readFileSync(join(mailbox, mail.REPLY), 'utf8')));
      const taken = names.find((name) => name.startsWith(mail.TAKEN));
      if (taken && !isAlive(taken.slice(mail.TAKEN.length))) mail.move(mailbox, taken, mail.REQUEST);
      if (!taken && !waiting) call.onActivity(`Waiting for a VS Code window that has ${model}`);
      if (waiting !== !taken) call.onWaiting?.(!taken);
      waiting = !taken;
      await new Promise<void>((resolve) => {
        const timer = taken ? setTimeout(resolve, CHECK_MS) : undefined;
        wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    return undefined;
  } finally {
    watcher.close();
    signal.removeEventListener('abort', stir);
  }
}
