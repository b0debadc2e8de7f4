import * as z from 'zod';
import { type Listener, on } from '../headless/definition.js';

const item = <Shape extends z.ZodRawShape>(type: string, itemType: string, shape: Shape) =>
  z.object({ type: z.literal(type), item: z.object(shape).and(z.object({ type: z.literal(itemType) })) });

/** A failure comes only in words: `codex exec` leaves out the type that its app server gives. */
export const codexEvents = (): Listener[] => [
  on(z.object({ thread_id: z.string() }), ({ thread_id }, turn) => (turn.conversation = thread_id)),
  on(item('item.started', 'command_execution', { command: z.string() }), ({ item }, turn) =>
    turn.doing(item.command.replace(/^\S+ -l?c (['"]?)(.*)\1$/s, '$2')),
  ),
  on(item('item.completed', 'file_change', { changes: z.array(z.unknown()) }), ({ item }, turn) =>
    turn.uses('edit', item.changes[0]),
  ),
  on(item('item.started', 'mcp_tool_call', { tool: z.string() }), ({ item }, turn) => turn.doing(item.tool)),
  on(item('item.completed', 'reasoning', { text: z.string() }), ({ item }, turn) =>
    turn.doing(item.text.replaceAll('**', '')),
  ),
  on(item('item.completed', 'agent_message', { text: z.string() }), ({ item }, turn) => turn.say(item.text)),
  // Also a notice that it is trying again; only turn.failed is final.
  on(z.object({ type: z.literal('error'), message: z.string() }), ({ message }, turn) => turn.doing(message)),
  on(
    z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
    ({ error }, turn) => (turn.error = error.message),
  ),
  on(z.object({ type: z.literal('turn.completed') }), (_, turn) => turn.finish()),
  on(
    z.object({
      usage: z.object({
        input_tokens: z.number(),
        cached_input_tokens: z.number().optional(),
        output_tokens: z.number(),
      }),
    }),
    ({ usage: { cached_input_tokens, ...tokens } }, turn) =>
      (turn.usage = { ...tokens, cached_tokens: cached_input_tokens }),
  ),
];
