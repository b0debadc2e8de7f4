import { mkdirSync, watch, type FSWatcher } from 'node:fs';
import * as vscode from 'vscode';
import { showError } from '../messages.js';
import { Claim, waitingRequest } from './claim.js';
import { converse } from './conversation.js';
import { failureOf } from './errors.js';
import { asModel, findModel } from './models.js';

/** Watches the mailbox of one unfinished call, and serves its request if this window has the model and is first. */
export class ServedCall implements vscode.Disposable {
  readonly #watcher: FSWatcher;
  readonly #newModels = vscode.lm.onDidChangeChatModels(() => this.#stir());
  readonly #cancellation = new vscode.CancellationTokenSource();
  #claim?: Claim;

  constructor(private readonly mailbox: string) {
    mkdirSync(mailbox, { recursive: true });
    this.#watcher = watch(mailbox, () => this.#stir()).on('error', () => this.dispose());
    this.#stir();
  }

  #stir(): void {
    if (!this.#claim) this.#serve().catch(showError);
  }

  async #serve(): Promise<void> {
    const { token } = this.#cancellation;
    const request = waitingRequest(this.mailbox);
    const chat = request && (await findModel(request.model));
    const claim = chat && !token.isCancellationRequested && Claim.take(this.mailbox, request);
    if (!claim) return;
    this.#claim = claim;
    claim.report({ activity: `${chat.name} is thinking` });
    try {
      const model = asModel(chat, token, (progress) => claim.report(progress));
      claim.answer({ reply: await converse(model, claim) });
    } catch (error) {
      // As a window closes, the model's provider may go before this extension does. That is no failure of the call.
      if (!(await findModel(request.model))) this.#release();
      else claim.answer(failureOf(error));
    }
  }

  #release(): void {
    this.#claim?.release();
    this.#claim = undefined;
  }

  dispose(): void {
    this.#watcher.close();
    this.#newModels.dispose();
    this.#release();
    this.#cancellation.cancel();
  }
}
