// One prompt in an Agent Client Protocol session, with each request for permission answered by the call's access.
import { dirname, resolve, sep } from 'node:path';
import { existsSync } from 'node:fs';
import type * as acp from '@agentclientprotocol/sdk';
import { realPath } from '../../store/files.js';
import type { AgentCall } from '../adapter.js';
import type { Access } from '../headless/definition.js';
import type { Turn } from '../headless/turn.js';

/** The library is large, so it is loaded only for a call that needs it. */
type Sdk = typeof acp;

const LOOKING: readonly acp.ToolKind[] = ['read', 'search', 'think'];
const EDITING: readonly acp.ToolKind[] = ['edit', 'delete', 'move'];

/** The real place of a file that may not exist yet. */
const placeOf = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realPath(path) : placeOf(dirname(path));

function isAllowed({ kind, locations }: acp.ToolCallUpdate, access: Access, { cwd, web }: AgentCall): boolean {
  if (access === 'shell' || (kind && LOOKING.includes(kind)) || (web && kind === 'fetch')) return true;
  const inside = ({ path }: acp.ToolCallLocation) =>
    (placeOf(resolve(cwd, path)) + sep).startsWith(realPath(cwd) + sep);
  return access === 'files' && EDITING.includes(kind ?? 'other') && (locations ?? []).every(inside);
}

export function converse(sdk: Sdk, stream: acp.Stream, call: AgentCall, access: Access, turn: Turn): Promise<void> {
  /** Tools under way. A later message gives only what has changed. */
  const tools = new Map<string, acp.ToolCallUpdate>();
  const refused = new Set<string>();
  const known = (tool: acp.ToolCallUpdate) => ({ ...tools.get(tool.toolCallId), ...tool });
  /** A loaded session first replays its history. */
  let prompted = false;

  function watch(update: acp.ToolCallUpdate): void {
    const tool = known(update);
    const { toolCallId, kind, locations, title, status } = tool;
    if (status === 'completed' || status === 'failed') tools.delete(toolCallId);
    else tools.set(toolCallId, { toolCallId, kind, locations, title });
    // The protocol lets an agent act without asking. That cannot be prevented here, but it must not pass in silence.
    const acted =
      status === 'completed' && !refused.has(toolCallId) && (kind === 'execute' || EDITING.includes(kind ?? 'other'));
    if (!acted || isAllowed(tool, access, call)) return;
    const message = `went beyond its rights without asking (${title ?? toolCallId}). Set it to ask before it edits or runs commands.`;
    turn.abandon({ kind: 'sandbox', message });
  }

  function hear(update: acp.SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      turn.sayMore(update.content.text);
    if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD' && update.cost.amount > 0) {
      turn.usage = { cost_usd: update.cost.amount };
    }
    if (update.sessionUpdate === 'tool_call') turn.uses(update.title, update.rawInput);
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') watch(update);
  }

  function answer({ toolCall, options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
    const allowed = isAllowed(known(toolCall), access, call);
    if (!allowed) refused.add(toolCall.toolCallId);
    turn.uses(toolCall.title ?? 'tool');
    const option = options.find(({ kind }) => kind === (allowed ? 'allow_once' : 'reject_once'));
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }

  return sdk
    .client({ name: 'adversarial-loop' })
    .onRequest(sdk.methods.client.session.requestPermission, ({ params }) => answer(params))
    .onNotification(sdk.methods.client.session.update, ({ params }) => {
      if (prompted) hear(params.update);
    })
    .connectWith(stream, async (agent) => {
      const sessionId = await openSession(sdk, agent, call);
      turn.conversation = sessionId;
      prompted = true;
      const prompt = [{ type: 'text' as const, text: call.prompt }];
      const { stopReason } = await agent.request<acp.PromptResponse>(sdk.methods.agent.session.prompt, {
        sessionId,
        prompt,
      });
      turn.finished = stopReason === 'end_turn';
      if (!turn.finished) turn.error = `It stopped early (${stopReason}).`;
    });
}

async function openSession(
  sdk: Sdk,
  agent: acp.ClientContext,
  { cwd, scratch, resume, model, effort }: AgentCall,
): Promise<string> {
  const { initialize, session } = sdk.methods.agent;
  const { agentCapabilities } = await agent.request(initialize, { protocolVersion: sdk.PROTOCOL_VERSION });
  const able = agentCapabilities?.sessionCapabilities;
  const place = { cwd, mcpServers: [], ...(able?.additionalDirectories && { additionalDirectories: [scratch] }) };
  const reopen = async (sessionId: string) => ({
    sessionId,
    ...(await agent.request<acp.LoadSessionResponse | null>(able?.resume ? session.resume : session.load, {
      ...place,
      sessionId,
    })),
  });
  const opened = await (resume ? reopen(resume.id) : agent.request<acp.NewSessionResponse>(session.new, place));

  let options = opened.configOptions;
  for (const [category, value] of Object.entries({ model, thought_level: effort })) {
    if (value === undefined) continue;
    const configId = options?.find((option) => option.category === category)?.id;
    if (!configId)
      throw new sdk.RequestError(0, `It offers no way to choose "${value}". Put that in its command instead.`);
    const choice = { sessionId: opened.sessionId, configId, value };
    options = (await agent.request<acp.SetSessionConfigOptionResponse>(session.setConfigOption, choice)).configOptions;
  }
  return opened.sessionId;
}
