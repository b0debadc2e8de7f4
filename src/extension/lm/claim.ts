// A window's side of the mailbox of one call.
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as mail from '../../agents/editor-mailbox.js';
import { codeOf } from '../../model/errors.js';
import { identify, isAlive } from '../../process/identity.js';
import { replaceFile } from '../../store/files.js';

/** The request that waits in a mailbox, if one does. */
export function waitingRequest(mailbox: string): mail.ModelRequest | undefined {
  try {
    const request = mail.requestSchema.parse(JSON.parse(readFileSync(join(mailbox, mail.REQUEST), 'utf8')));
    return isAlive(request.worker) ? request : undefined;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export class Claim {
  /** Another window began this call, and closed. */
  readonly isSecondTry: boolean;

  private constructor(
    private readonly mailbox: string,
    private readonly name: string,
    readonly request: mail.ModelRequest,
  ) {
    this.isSecondTry = Boolean(statSync(join(mailbox, mail.PROGRESS), { throwIfNoEntry: false })?.size);
  }

  /** Nothing, if another window was quicker. */
  static take(mailbox: string, request: mail.ModelRequest): Claim | undefined {
    const name = mail.TAKEN + identify(process.pid);
    return mail.move(mailbox, mail.REQUEST, name) ? new Claim(mailbox, name, request) : undefined;
  }

  /** Once this is false, the worktree may belong to another call. */
  get holds(): boolean {
    return existsSync(join(this.mailbox, this.name)) && isAlive(this.request.worker);
  }

  report(progress: mail.Progress): void {
    if (this.holds) appendFileSync(join(this.mailbox, mail.PROGRESS), `${JSON.stringify(progress)}\n`);
  }

  answer(reply: mail.ModelReply): void {
    if (this.holds) replaceFile(join(this.mailbox, mail.REPLY), JSON.stringify(reply));
  }

  /** Leaves the call to another window. */
  release(): void {
    if (!existsSync(join(this.mailbox, mail.REPLY))) mail.move(this.mailbox, this.name, mail.REQUEST);
  }
}
