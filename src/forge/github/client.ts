import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import * as z from 'zod';
import { hostOf, ownerAndName, type Address } from '../address.js';
import { ForgeError } from '../errors.js';
import { rateLimited } from '../failure.js';
import { parsed } from '../replies.js';
import type { Token } from '../token.js';
import { transportTo } from '../transport.js';

const PagingOctokit = Octokit.plugin(paginateRest);

export interface Client {
  octokit: InstanceType<typeof PagingOctokit>;
  /** The parameters that name the repository. */
  repository: { owner: string; repo: string };
  /** For the little that the REST API does not tell. */
  query: <Value>(query: string, variables: object, schema: z.ZodType<Value>) => Promise<Value>;
}

export const FULL_PAGES = { per_page: 100 };

const answerSchema = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]),
});

export function clientOf(address: Address, token: Token, signal?: AbortSignal): Client {
  const host = hostOf(address);
  const isHosted = host === 'github.com' || host.endsWith('.ghe.com');
  const baseUrl = isHosted ? `https://api.${host}` : `${address.server}/api/v3`;
  const graphqlUrl = isHosted ? `${baseUrl}/graphql` : `${address.server}/api/graphql`;
  const octokit = new PagingOctokit({
    baseUrl,
    userAgent: 'adversarial-loop',
    request: { fetch: transportTo(baseUrl, token, signal) },
  });
  // Octokit wraps whatever its fetch throws.
  octokit.hook.error('request', (error) => {
    throw error.cause instanceof Error ? error.cause : error;
  });

  async function query<Value>(query: string, variables: object, schema: z.ZodType<Value>): Promise<Value> {
    const reply = await octokit.request({ method: 'POST', url: graphqlUrl, query, variables });
    const { data, errors } = parsed(answerSchema, reply.data);
    const [error] = errors;
    if (!error) return parsed(schema, data);
    if (error.type?.startsWith('RATE_LIMIT')) {
      const headers = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]);
      throw rateLimited(host, new Headers(headers));
    }
    throw new ForgeError('REFUSED', `${host} refused the request: ${error.message}`);
  }

  const [owner, repo] = ownerAndName(address.path);
  return { octokit, repository: { owner, repo }, query };
}
