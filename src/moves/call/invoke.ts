import type { AgentResult } from '../../agents/adapter.js';
import { adaptCommand } from '../../agents/command.js';
import { signsInWithCloud } from '../../agents/own-files.js';
import { wireSchema } from '../../agents/replies/wire-schema.js';
import type { Worktree } from '../../git/worktree.js';
import type { Conversation } from '../../model/events.js';
import { isReviewing, ROLES, type Rights } from '../../model/roles.js';
import type { Run } from '../run.js';
import { confine } from '../sandbox.js';
import { anchor } from './anchor.js';
import type { Briefing } from './briefing.js';
import type { Seated } from './choose-agent.js';
import type { CallSpec } from './spec.js';
import type { CallWatch } from './watch.js';

/** A program's start is when it most needs the processor. */
const HEAD_START_MS = 300;

interface Invocation {
  seat: Seated;
  worktree: Worktree;
  watch: CallWatch;
  briefing: Briefing;
  rights: Rights;
  confinement?: 'no-shell' | 'none';
  resume?: Pick<Conversation, 'id' | 'usage'>;
}

/** Hands a prepared call to its adapter. */
export async function invoke(
  run: Run,
  { role, kind, command, meanwhile }: CallSpec,
  invocation: Invocation,
): Promise<AgentResult> {
  const { seat, worktree, watch, briefing, rights, confinement, resume } = invocation;
  const { settings, origin } = run.state;
  const { words, notices } = adaptCommand(anchor(seat.words, origin.workdir), {
    cwd: worktree.path,
    checkout: origin.checkout,
    reviewing: isReviewing(role),
  });
  for (const notice of notices) run.notice(notice);
  // A model's name means something only to the seat's own agent, not to the rest of a panel.
  const own = command === undefined || command === settings.reviewCmd?.[0] ? ROLES[role].seat : undefined;
  const tuned =
    own === 'dev' || own === 'review' ? { model: settings[`${own}Model`], effort: settings[`${own}Effort`] } : {};
  const { signal, onOutput, onActivity, onWaiting } = watch;
  onOutput(Buffer.from(`${briefing.prompt}\n──────── The prompt ends here; the ${role}'s output follows. ────────\n`));

  const ownFiles = seat.adapter.own;
  const { sandbox, env } = await confine(
    run,
    worktree,
    ownFiles
      ? {
          kind: 'known agent',
          own: ownFiles,
          signsInWithCloud: signsInWithCloud(ownFiles, [...words, tuned.model ?? '']),
        }
      : { kind: 'plain command' },
  );
  return worktree.lend(async (childRegistry) => {
    const calling = seat.adapter.call({
      words,
      rights,
      confinement,
      sandbox,
      ...tuned,
      childRegistry,
      signal,
      onOutput,
      onActivity,
      onWaiting,
      web: role === 'researcher',
      cwd: worktree.path,
      checkout: origin.checkout,
      scratch: worktree.slot.scratch,
      mailbox: run.files.mailbox(watch.call.id),
      env: {
        ...env,
        ADVERSARIAL_ROLE: role,
        ADVERSARIAL_CONTEXT: briefing.contextFile,
      },
      prompt: briefing.prompt,
      replySchema: seat.adapter.name === 'plain' ? undefined : wireSchema(kind),
      resume,
    });
    const timer = meanwhile && setTimeout(meanwhile, HEAD_START_MS);
    return calling.finally(() => clearTimeout(timer));
  });
}
