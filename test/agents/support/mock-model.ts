// A scripted model on loopback, which real agent CLIs talk to.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Answer, streamAt } from './wire-formats.js';

export interface Refusal {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** The start of an answer, after which the connection breaks. */
export const CUT_OFF = { say: 'This reply never reaches its end.' };

export type Move = Answer | Refusal;

export class MockModel {
  /** The address and body of each request that took a move. */
  readonly requests: string[] = [];
  #moves: Move[] = [];
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });

  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Each request takes the next move. A refusal in last place answers every further request. */
  script(...moves: Move[]): void {
    this.#moves = moves;
  }

  get movesLeft(): number {
    return this.#moves.length;
  }

  get lastRequest(): string {
    return this.requests.at(-1) ?? '';
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    const stream = streamAt(request.url?.split('?')[0] ?? '');
    if (!stream) return void response.writeHead(404).end();
    // A request with no tools is the CLI's own, such as for a title.
    const move = /"tools":\s*\[\s*\{/.test(body) ? this.#take(`${request.url ?? ''} ${body}`) : { say: 'Aside' };
    if ('status' in move) {
      response.writeHead(move.status, { 'content-type': 'application/json', ...move.headers });
      response.end(JSON.stringify(move.body));
    } else {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      const events = stream(move, `call_${randomUUID().slice(0, 8)}`);
      if (move === CUT_OFF) response.write(events.slice(0, events.indexOf('never reaches')), () => response.destroy());
      else response.end(events);
    }
  }

  #take(request: string): Move {
    this.requests.push(request);
    const [move = { say: 'The script has run out.' }] = this.#moves;
    if (this.#moves.length > 1 || !('status' in move)) this.#moves.shift();
    return move;
  }
}
