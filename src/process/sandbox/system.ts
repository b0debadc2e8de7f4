// Whether this machine has a sandbox that works. It is tried at its first use, and again when the system changes.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { release, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import which from 'which';
import { messageOf } from '../../model/errors.js';
import { oneLine } from '../../model/words.js';
import { startChild } from '../child.js';
import { platform } from '../platform.js';
import { bubblewrap } from './bubblewrap.js';
import type { Confine } from './rules.js';
import { seatbelt } from './seatbelt.js';

export type SystemSandbox = { works: true; confine: Confine } | { works: false; reason: string; remedy: string };

const TRIAL_MS = 30_000;

const SYSTEMS = {
  linux: {
    program: 'bwrap',
    confineWith: bubblewrap,
    missing: 'bubblewrap is not installed',
    install: 'Install bubblewrap with your package manager, for example: sudo apt install bubblewrap',
    mend:
      'Let bwrap create user namespaces: on Ubuntu 24.04 and later with an AppArmor profile for it, ' +
      'in a container through its security options.',
  },
  macos: {
    program: '/usr/bin/sandbox-exec',
    confineWith: seatbelt,
    missing: 'sandbox-exec is missing',
    install: 'Work in a container or a virtual machine.',
    mend: 'Start the run from a terminal that is not itself in a sandbox.',
  },
};

/** A success is noted in the file `note`. A failure is not, so that mending it takes effect at once. */
export async function findSandbox(note: string): Promise<SystemSandbox> {
  if (platform.name === 'windows')
    return { works: false, reason: 'Windows has none', remedy: 'Work in WSL 2, with bubblewrap installed there.' };
  const system = SYSTEMS[platform.name];
  const program = which.sync(system.program, { nothrow: true });
  if (!program) return { works: false, reason: system.missing, remedy: system.install };

  const confine = system.confineWith(program);
  const conditions = conditionsFor(program);
  if (quietly(() => readFileSync(note, 'utf8')) === conditions) return { works: true, confine };
  const fault = await faultOf(confine).catch(messageOf);
  if (fault !== undefined) return { works: false, reason: fault, remedy: system.mend };
  quietly(() => {
    mkdirSync(dirname(note), { recursive: true });
    writeFileSync(note, conditions);
  });
  return { works: true, confine };
}

/** What decides whether it works. A container may share the home folder, and so the note, with its host. */
function conditionsFor(program: string): string {
  return JSON.stringify([
    program,
    statSync(program).mtimeMs,
    release(),
    quietly(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8')),
    quietly(() => readFileSync('/proc/self/attr/current', 'utf8')),
    quietly(() => readlinkSync('/proc/self/ns/mnt')),
  ]);
}

/** Starting is not enough: it must let one write through, refuse another, and hide a file. */
export async function faultOf(confine: Confine): Promise<string | undefined> {
  const open = mkdtempSync(join(tmpdir(), 'adversarial-sandbox-'));
  const guarded = join(open, 'guarded');
  const hidden = join(guarded, 'hidden');
  try {
    mkdirSync(hidden, { recursive: true });
    writeFileSync(join(hidden, 'key'), '');
    const { failure } = await startChild({
      command: { shell: 'true > guarded/written; true < guarded/hidden/key && true > seen; true > written' },
      cwd: open,
      input: '',
      signal: AbortSignal.timeout(TRIAL_MS),
      sandbox: {
        confine,
        otherwise: 'read',
        rules: [
          { path: open, access: 'write' },
          { path: guarded, access: 'read' },
          { path: hidden, access: 'none' },
        ],
      },
    }).exit;
    if (failure) return oneLine(`a trial command ${failure}`, 200);
    const holds = !existsSync(join(guarded, 'written')) && !existsSync(join(open, 'seen'));
    return holds ? undefined : 'it did not confine a trial command';
  } finally {
    rmSync(open, { recursive: true, force: true });
  }
}

function quietly<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
