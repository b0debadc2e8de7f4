import { giteaApi, type Api } from 'gitea-js';
import type * as z from 'zod';
import { ownerAndName, type Address } from '../address.js';
import { parsed } from '../replies.js';
import type { Token } from '../token.js';
import { transportTo } from '../transport.js';

export interface Client {
  api: Api<unknown>;
  /** The first two arguments of most calls. */
  repository: [owner: string, name: string];
}

export const clientOf = ({ server, path }: Address, token: Token, signal?: AbortSignal): Client => ({
  api: giteaApi(server, { customFetch: transportTo(server, token, signal) }),
  repository: ownerAndName(path),
});

/** The most that a server allows by default. It may be set to give fewer. */
export const FULL_PAGES = { limit: 50 };

export async function allPages<Item>(
  schema: z.ZodType<Item[]>,
  request: (paging: { page: number; limit: number }) => Promise<{ data: unknown; headers: Headers }>,
): Promise<Item[]> {
  const all: Item[] = [];
  for (let page = 1; ; page++) {
    const { data, headers } = await request({ page, ...FULL_PAGES });
    const items = parsed(schema, data);
    all.push(...items);
    if (items.length === 0 || all.length >= Number(headers.get('x-total-count') ?? Infinity)) return all;
  }
}
