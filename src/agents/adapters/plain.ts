// Any command: the prompt goes to stdin, the reply is stdout, and a non-zero exit is a failure.
import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../../model/limits.js';
import { oneLine } from '../../model/words.js';
import { startChild } from '../../process/child.js';
import { Tail } from '../../process/tail.js';
import type { Adapter } from '../adapter.js';
import { readFailure } from '../failures.js';

const END_BYTES = 4000;

/** A reply's JSON is no activity. */
function latestLine(chunk: Buffer): string | undefined {
  const lines = stripVTControlCharacters(chunk.subarray(-END_BYTES).toString()).split(/[\r\n]/);
  return lines.findLast((line) => /\p{L}/u.test(line) && !/^\s*[{["`]/.test(line));
}

export const plain: Adapter = {
  name: 'plain',
  abilities: () => ({
    rights: ['read', 'run', 'edit'],
    unsandboxed: false,
    confinable: true,
    resumes: false,
    tunable: { model: false, effort: false },
  }),

  async call({ words, cwd, env, prompt, signal, sandbox, childRegistry, onOutput, onActivity }) {
    if (signal.aborted) return { reply: '', failure: { kind: 'other', message: 'was stopped before it started' } };
    const tails = { stdout: new Tail(LIMITS.replyBytes), stderr: new Tail(END_BYTES) };
    const { failure } = await startChild({
      command: words,
      input: prompt,
      cwd,
      env,
      signal,
      sandbox,
      childRegistry,
      onOutput(chunk, stream) {
        tails[stream].add(chunk);
        onOutput(chunk);
        const line = latestLine(chunk);
        if (line) onActivity(oneLine(line));
      },
    }).exit;
    const result = { reply: tails.stdout.text(), clipped: tails.stdout.overflowed };
    if (!failure) return result;
    return { ...result, ...readFailure(failure, tails.stderr.text(), result.reply) };
  },
};
