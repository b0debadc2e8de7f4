// The loopback server that the product talks to. It stands before a forge, so that a test can make any request go wrong.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export type Serve = (request: Request) => Promise<Response>;
/** Answers in the forge's place, or passes the request on. Undefined hangs up. */
export type Meddler = (request: Request, passOn: () => Promise<Response>) => Promise<Response | undefined>;

export class Front {
  url = '';
  meddle?: Meddler;
  /** What the forge behind threw, such as a request that its API's description does not allow. */
  readonly errors: unknown[] = [];
  readonly #server;

  constructor(serve: Serve) {
    this.#server = createServer((incoming, outgoing) => {
      const answer = async () => {
        const request = await this.#requestOf(incoming);
        const response = await (this.meddle ? this.meddle(request.clone(), () => serve(request)) : serve(request));
        if (!response) return void outgoing.destroy();
        // fetch has unpacked whatever came compressed.
        const headers = [...response.headers].filter(([name]) => ![...HOP_BY_HOP, 'content-encoding'].includes(name));
        const body = Buffer.from(await response.arrayBuffer());
        outgoing.writeHead(response.status, Object.fromEntries(headers)).end(body);
      };
      answer().catch((error: unknown) => {
        // A client that was killed while it was sending is no fault of the forge's.
        if (incoming.complete) this.errors.push(error);
        outgoing.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ message: String(error) }));
      });
    });
  }

  async #requestOf(incoming: IncomingMessage): Promise<Request> {
    const body = await buffer(incoming);
    const headers = Object.entries(incoming.headers).flatMap(([name, value]): [string, string][] =>
      HOP_BY_HOP.includes(name) ? [] : [[name, String(value)]],
    );
    const { method, url = '' } = incoming;
    return new Request(this.url + url, {
      method,
      headers,
      body: body.length > 0 ? body : undefined,
      redirect: 'manual',
    });
  }

  async listen(): Promise<this> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async close(): Promise<void> {
    this.#server.closeAllConnections();
    await once(this.#server.close(), 'close');
  }
}

const HOP_BY_HOP = ['connection', 'keep-alive', 'transfer-encoding', 'content-length', 'accept-encoding', 'expect'];

export const isApiCall = (request: Request): boolean => new URL(request.url).pathname.startsWith('/api/');

/** A request that changes something on the forge: a push, or a call that is not a query. */
export const isWrite = ({ method, url }: Request): boolean =>
  method !== 'GET' && !/\/(graphql|git-upload-pack)$/.test(url);
