// Whether Codex's own sandbox can start, and how to mend it.
import * as z from 'zod';
import { oneLine } from '../../model/words.js';
import { platform } from '../../process/platform.js';
import type { Platform } from '../../process/platforms/contract.js';
import type { AgentCall, AgentFailure } from '../adapter.js';
import { askCodex } from './codex-server.js';
import { ask } from '../ask.js';

/** How a sandbox's own programs begin a complaint. */
const SANDBOX_COMPLAINT = /^(bwrap|apply-seccomp|sandbox-exec): .*/m;

const REMEDIES: Record<Platform['name'], string> = {
  linux:
    'Install bubblewrap, and let bwrap create user namespaces: ' +
    'on Ubuntu 24.04 and later with an AppArmor profile, in a container through its security options.',
  macos: 'Start the run from a terminal that is not itself in a sandbox.',
  windows: 'Start codex once by hand, and let it set its sandbox up.',
};

export function sandboxFailure(cause: string): AgentFailure {
  return {
    kind: 'sandbox',
    message: `could not start its sandbox (${oneLine(cause, 200)}). ${REMEDIES[platform.name]}`,
  };
}

/** What is wrong with bubblewrap, if anything. */
async function bubblewrapFault(env?: AgentCall['env']): Promise<string | undefined> {
  const { code, text } = await ask(['bwrap', '--ro-bind', '/', '/', '--unshare-user', '--unshare-net', 'true'], env);
  return code === 0 ? undefined : text || 'bubblewrap is not installed';
}

/** Codex reports nothing when its sandbox fails: each command is refused, and it exits 0. */
export async function codexSandboxFault(
  launcher: string[],
  env?: AgentCall['env'],
  system = platform.name,
): Promise<string | undefined> {
  if (system === 'windows') {
    const request = { method: 'windowsSandbox/readiness' };
    const readiness = await askCodex(launcher, request, z.object({ status: z.string() }), env);
    return readiness && readiness.status !== 'ready' ? 'it is not set up, or needs an update' : undefined;
  }
  // The system's bubblewrap answers quickest. Without one, Codex brings its own.
  if (system === 'linux' && !(await bubblewrapFault(env))) return undefined;
  return SANDBOX_COMPLAINT.exec((await ask([...launcher, 'sandbox', '--', 'true'], env)).text)?.[0];
}
