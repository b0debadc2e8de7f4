// Lets other agents start and follow runs. Landing, answering and dismissing stay with the user.
import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Launcher } from '../client/launch.js';
import { AgentNotReady } from '../client/prepare/readiness.js';
import { Runs } from '../client/runs.js';
import { startRun, type StartRequest } from '../client/start.js';
import { isInBusySlot } from '../git/slot.js';
import { UsageError } from '../model/errors.js';
import { masked } from '../reports/masked.js';
import { follow } from './follow.js';
import { INPUTS } from './inputs.js';
import { briefOf, briefSchema, reportOf, reportSchema } from './report.js';

type Call = RequestHandlerExtra<ServerRequest, ServerNotification>;

const INSTRUCTIONS =
  'Has other agents review a change, or build one and review it. Runs take minutes: while the status is "running", ' +
  'call get_run again. Nothing lands through this server; the user accepts a change.';
/** Flags beat configuration, so no setting can make a run land, push or answer for the user. */
const NEVER_LAND = { noMerge: true, push: false, yes: false };
const STARTS = { readOnlyHint: false, destructiveHint: false };

/** Codex passes on only a few variables, so a key that the user has set may not have arrived here. */
const LOST_KEYS =
  'If an agent signs in with a key from the environment, your MCP client must pass that variable on to this server (in Codex: env_vars).';

/** The library would declare draft-07, which some clients refuse. These schemas mean the same in every dialect. */
const withoutDialect = <Schema extends z.ZodType>(schema: Schema): Schema => schema.meta({ $schema: undefined });

/** Serves on stdin and stdout until the client goes. Runs that it started go on. */
export async function serveMcp(launch: Launcher, version: string): Promise<void> {
  const server = new McpServer({ name: 'adversarial-loop', version }, { instructions: INSTRUCTIONS });

  async function open(workdir: string): Promise<Runs> {
    const runs = await Runs.open(resolve(workdir), launch);
    if (!runs) throw new UsageError(`${resolve(workdir)} is not in a git repository. Give one as "workdir".`);
    return runs;
  }

  async function start(request: StartRequest, waitSeconds: number, call: Call): Promise<CallToolResult> {
    // A seated agent may have this server among its own, and would start runs without end. Not every agent
    // passes the variable on, but each starts its servers in its own folder.
    if (process.env.ADVERSARIAL_ROLE || isInBusySlot(process.cwd()))
      throw new UsageError('You are an agent inside a run, and cannot start another.');
    // Starting would turn any folder into a repository, which is the user's choice.
    await open(request.workdir);
    const flags = { ...request.flags, ...NEVER_LAND };
    const { runs, id } = await startRun({ ...request, workdir: resolve(request.workdir), flags }, launch).catch(
      withKeyAdvice,
    );
    return report(runs, id, waitSeconds, call);
  }

  server.registerTool(
    'review',
    {
      description:
        'Have other agents review existing work, and get their findings. By default: the uncommitted changes, else the current branch. Changes no source file.',
      inputSchema: withoutDialect(INPUTS.review),
      outputSchema: withoutDialect(reportSchema),
      annotations: STARTS,
    },
    async ({ workdir, base, file, plan, lenses, waitSeconds }, call) => {
      const { checkout } = (await open(workdir)).repository;
      const input = {
        workflow: 'review' as const,
        file: file && within(checkout, resolve(workdir, file)),
        plan: plan ? { file: within(checkout, resolve(workdir, plan)) } : undefined,
      };
      return start({ workdir, input, flags: { base, lens: lenses, fix: false } }, waitSeconds, call);
    },
  );

  server.registerTool(
    'run_loop',
    {
      description:
        "Have one agent build a change and another review it, with fixes and the project's tests, on a branch of its own. The user decides whether it lands.",
      inputSchema: withoutDialect(INPUTS.loop),
      outputSchema: withoutDialect(reportSchema),
      annotations: STARTS,
    },
    ({ workdir, spec, feature, includeUncommitted, lenses, waitSeconds }, call) =>
      start(
        {
          workdir,
          input: { workflow: 'loop', spec: { text: spec } },
          flags: { feature, includeUncommitted, lens: lenses },
        },
        waitSeconds,
        call,
      ),
  );

  server.registerTool(
    'get_run',
    {
      description: 'Wait for a run, and get its status, verdict and findings.',
      inputSchema: withoutDialect(INPUTS.get),
      outputSchema: withoutDialect(reportSchema),
      annotations: { readOnlyHint: true },
    },
    async ({ workdir, id, waitSeconds }, call) => report(await open(workdir), id, waitSeconds, call),
  );

  server.registerTool(
    'list_runs',
    {
      description: "List the repository's runs, newest first.",
      inputSchema: withoutDialect(INPUTS.list),
      outputSchema: withoutDialect(z.object({ runs: z.array(briefSchema) })),
      annotations: { readOnlyHint: true },
    },
    async ({ workdir, limit }) => result({ runs: (await open(workdir)).list().slice(0, limit).map(briefOf) }),
  );

  server.registerTool(
    'stop_run',
    {
      description: 'Stop a run and its agents. Its work is kept, and the user can resume it.',
      inputSchema: withoutDialect(INPUTS.stop),
      outputSchema: withoutDialect(reportSchema),
      annotations: { destructiveHint: false, idempotentHint: true },
    },
    async ({ workdir, id }, call) => {
      const runs = await open(workdir);
      if (runs.summary(id).status === 'running') {
        await runs.send(id, { type: 'stop' });
        await runs.settled(id);
      }
      return report(runs, id, 0, call);
    },
  );

  const gone = new Promise((done) => process.stdin.once('close', done).once('end', done));
  await server.connect(new StdioServerTransport());
  await gone;
  await server.close();
}

function withKeyAdvice(error: unknown): never {
  throw error instanceof AgentNotReady ? new UsageError(`${error.message}\n${LOST_KEYS}`) : error;
}

/** The caller may be confined to the repository, and must not get other files read for it. */
function within(checkout: string, path: string): string {
  if (realpathSync.native(path).startsWith(join(realpathSync.native(checkout), '/'))) return path;
  throw new UsageError(`${path} is outside the repository.`);
}

async function report(
  runs: Runs,
  id: string,
  seconds: number,
  { signal, _meta, sendNotification }: Call,
): Promise<CallToolResult> {
  runs.read(id); // refuses an unknown run by name
  const progressToken = _meta?.progressToken;
  let progress = 0;
  await follow(runs, id, seconds, signal, (message) => {
    if (progressToken === undefined) return;
    // A client that has gone needs no progress.
    sendNotification({
      method: 'notifications/progress',
      params: { progressToken, progress: ++progress, message },
    }).catch(() => undefined);
  });
  // The worker writes the reports last.
  if (runs.summary(id).status !== 'running') await runs.settled(id);
  return result(masked(reportOf(runs.summary(id), runs.read(id))));
}

const result = (value: Record<string, unknown>): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
  structuredContent: value,
});
