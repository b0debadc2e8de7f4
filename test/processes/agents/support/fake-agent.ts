// Small Node programs that stand in for agents, in a folder that each test gets anew.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AgentCall, AgentResult } from '../../../../src/agents/adapter.js';
import { adapterFor } from '../../../../src/agents/adapter-for.js';

export function useFakeAgents() {
  const place = { folder: '', activity: [] as string[], write, program, call };
  beforeEach(() => {
    place.folder = realpathSync(mkdtempSync(join(tmpdir(), 'adversarial-agent-')));
    place.activity = [];
  });
  afterEach(() => rmSync(place.folder, { recursive: true, force: true }));

  function write(name: string, text: string): void {
    mkdirSync(join(place.folder, name, '..'), { recursive: true });
    writeFileSync(join(place.folder, name), text);
  }

  /** Writes a program that can be started by the path returned. Its source may call `emit` with events. */
  function program(name: string, source: string): string {
    const path = join(place.folder, name);
    mkdirSync(join(path, '..'), { recursive: true });
    const emit = 'const emit = (...events) => events.forEach((event) => console.log(JSON.stringify(event)));';
    writeFileSync(`${path}.cjs`, `${emit}\n${source}`);
    writeFileSync(`${path}.cmd`, `@"${process.execPath}" "${path}.cjs" %*\r\n`);
    writeFileSync(path, `#!/bin/sh\nexec "${process.execPath}" "${path}.cjs" "$@"\n`, { mode: 0o755 });
    return path;
  }

  function call(words: string[], options: Partial<AgentCall> = {}): Promise<AgentResult> {
    return adapterFor(words).call({
      words,
      cwd: place.folder,
      scratch: place.folder,
      mailbox: place.folder,
      env: {},
      prompt: 'The prompt.',
      rights: 'read',
      signal: new AbortController().signal,
      onOutput: () => undefined,
      onActivity: (text) => place.activity.push(text),
      ...options,
    });
  }

  return place;
}
