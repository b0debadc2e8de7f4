// Routing and paging, which GitHub and GitLab do alike.
import type { Mock } from './mock.js';
import { PAGE_SIZE, type User } from './server.js';

export interface Call {
  mock: Mock;
  user: User;
  /** One of the path's parameters. */
  at: (name: string) => string;
  query: URLSearchParams;
  body: unknown;
}

/** By method and path, such as `GET /repos/{owner}/{repo}`. A route gives data, or a whole reply. */
export type Routes = Record<string, (call: Call) => unknown>;

export async function match(routes: Routes, prefix: string, mock: Mock, request: Request, user: User) {
  const { pathname, searchParams: query } = new URL(request.url);
  for (const [route, answer] of Object.entries(routes)) {
    const pattern = new RegExp(`^${route.replace(' ', ` ${prefix}`).replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
    const matched = pattern.exec(`${request.method} ${pathname}`);
    if (!matched) continue;
    const at = (name: string) => decodeURIComponent(matched.groups?.[name] ?? '');
    const body: unknown = request.method === 'GET' ? undefined : await request.json();
    return { route, answer, call: { mock, user, at, query, body } };
  }
  throw new Error(`The mock has no route for ${request.method} ${pathname}.`);
}

/** The page of a list that the request asks for, with a link to the next. */
export function pageOf<Item>(all: Item[], request: Request): { items: Item[]; headers: Record<string, string> } {
  const next = new URL(request.url);
  const page = Number(next.searchParams.get('page') ?? 1);
  next.searchParams.set('page', String(page + 1));
  return {
    items: all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    headers: page * PAGE_SIZE < all.length ? { link: `<${next.href}>; rel="next"` } : {},
  };
}
