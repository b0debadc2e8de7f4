import { Gitlab } from '@gitbeaker/core';
import { createRequesterFn, type RequestOptions, type ResponseBodyTypes } from '@gitbeaker/requester-utils';
import type { Address } from '../address.js';
import type { Token } from '../token.js';
import { transportTo } from '../transport.js';

export interface Client {
  api: Gitlab;
  /** The project's path, which GitLab takes wherever it takes an id. */
  project: string;
  server: string;
}

export const FULL_PAGES = { perPage: 100 };

/** Gitbeaker's own requester sends a write again after a 502, which could post a comment twice. */
export function clientOf({ server, path }: Address, token: Token, signal?: AbortSignal): Client {
  const transport = transportTo(server, token, signal);

  async function send(
    endpoint: string,
    { prefixUrl = '', searchParams = '', method, headers, body }: RequestOptions = {},
  ) {
    const url = new URL(endpoint, prefixUrl.replace(/\/?$/, '/'));
    url.search = searchParams;
    const response = await transport(url, { method, headers, body });
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: (await (isJson ? response.json() : response.text())) as ResponseBodyTypes,
    };
  }

  const requesterFn = createRequesterFn((_resource, request) => Promise.resolve(request), send);
  return { api: new Gitlab({ host: server, requesterFn }), project: path, server };
}
