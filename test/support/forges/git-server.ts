import { execa } from 'execa';

/** Serves the repositories below `root` with git's own CGI program. */
export async function serveGit(root: string, request: Request, user: string): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  const env = {
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers.get('git-protocol') ?? '',
    REMOTE_USER: user,
    REQUEST_METHOD: request.method,
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    CONTENT_TYPE: request.headers.get('content-type') ?? '',
    HTTP_CONTENT_ENCODING: request.headers.get('content-encoding') ?? '',
  };
  const input = new Uint8Array(await request.arrayBuffer());
  const { stdout } = await execa('git', ['http-backend'], { env, input, encoding: 'buffer', stripFinalNewline: false });
  const output = Buffer.from(stdout);
  const end = output.indexOf('\r\n\r\n');
  const headers = new Headers(
    [...output.toString('latin1', 0, end).matchAll(/^([\w-]+): (.*)/gm)].map(
      ([, name = '', value = '']): [string, string] => [name, value],
    ),
  );
  return new Response(output.subarray(end + 4), { status: parseInt(headers.get('status') ?? '200'), headers });
}
