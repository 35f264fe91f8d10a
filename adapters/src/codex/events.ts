import * as z from 'zod/mini';
import { undefuse } from '../common/defuse.ts';
import { failure, lostSession } from '../common/failures.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { sourcesOf } from '../common/links.ts';
import type { Call, Ending, Reader, Signal, Source } from '../types.ts';
import { failureOf, failureOfEnd } from './failures.ts';
import { sandboxFailure } from './sandbox.ts';
import { formatSession, parseSession } from './session.ts';

const Item = z.object({
  id: text,
  type: z.string(),
  text,
  phase: text,
  message: text,
  command: text,
  aggregated_output: text,
  exit_code: count,
  query: text,
  action: lenient(z.object({ url: text })),
});
const Event = z.object({
  type: z.string(),
  thread_id: text,
  message: text,
  item: z.optional(Item),
  error: lenient(z.object({ message: text })),
  usage: lenient(z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count })),
});
type Event = z.output<typeof Event>;
type Item = z.output<typeof Item>;

const TOOL_ITEMS = ['command_execution', 'file_change', 'web_search', 'mcp_tool_call'];
const SANDBOX_FAULT = /^(bwrap: |sandbox-exec: |error building bubblewrap|thread 'main'.* panicked at linux-sandbox)/;

export function reader(call: Call): Reader {
  const resumed = parseSession(call.session?.resume);
  const opened: Source[] = [];
  const seen = new Set<string | undefined>();
  let thread: string | undefined;
  let model = call.model.id ?? undefined;
  let lastMessage = '';
  let lastError: string | undefined;

  function onItem(item: Item): Signal | undefined {
    // These items are warnings. One of them is the only word that Codex gives on which model answers.
    if (item.type === 'error') {
      model = item.message?.match(/^model rerouted: \S+ -> (\S+)/)?.[1] ?? model;
      return undefined;
    }
    if (item.exit_code && SANDBOX_FAULT.test(item.aggregated_output ?? '')) {
      return sandboxFailure(item.aggregated_output ?? '');
    }
    if (item.action?.url) opened.push({ url: item.action.url });
    // What the model said before a tool call was a progress note, however much it looks like an answer.
    // A command that was left running may well end after the answer.
    if (TOOL_ITEMS.includes(item.type) && !(item.id && seen.has(item.id))) lastMessage = '';
    seen.add(item.id);
    if (item.type === 'agent_message') lastMessage = item.phase === 'commentary' ? '' : (item.text ?? '');
    return { kind: 'activity', doing: describe(item), working: true, step: TOOL_ITEMS.includes(item.type) };
  }

  function onCompleted({ usage }: Event): Ending {
    if (!lastMessage.trim()) return failure('empty', 'The turn ended without an answer.');
    const used = {
      inputTokens: usage?.input_tokens ?? 0,
      cachedTokens: usage?.cached_input_tokens ?? 0,
      outputTokens: usage?.output_tokens ?? 0,
    };
    const since = (key: keyof typeof used) => Math.max(0, used[key] - (resumed?.used[key] ?? 0));
    return {
      kind: 'answer',
      text: undefuse(lastMessage),
      model,
      usage: {
        inputTokens: since('inputTokens'),
        cachedTokens: since('cachedTokens'),
        outputTokens: since('outputTokens'),
      },
      session: call.session && thread ? formatSession({ thread, used }) : undefined,
      sources: call.search && sourcesOf(opened, lastMessage),
    };
  }

  return {
    event(line) {
      const event = Event.safeParse(line).data;
      switch (event?.type) {
        case 'thread.started':
          thread = event.thread_id;
          return resumed && thread !== resumed.thread ? lostSession('Codex started a new thread instead.') : undefined;
        case 'turn.started':
          return { kind: 'activity', doing: 'thinking', working: false };
        case 'item.started':
        case 'item.completed':
          return event.item && onItem(event.item);
        case 'error':
          lastError = event.message?.replace(/^Reconnecting\.\.\. (?:\d+\/\d+ )?\((.*)\)$/s, '$1');
          if (!event.message?.startsWith('Reconnecting')) return undefined;
          lastMessage = '';
          return { kind: 'trouble', failure: failureOf(lastError ?? '') };
        case 'turn.failed':
          return failureOf(event.error?.message ?? lastError ?? 'The turn failed.');
        case 'turn.completed':
          return onCompleted(event);
        default:
          return undefined;
      }
    },
    end: (exit) => (lastError ? failureOf(lastError) : failureOfEnd(exit)),
  };
}

function describe({ type, command, query }: Item): string {
  if (command) return `running ${command.replace(/^\S+ -l?c (['"]?)(.*)\1$/s, '$2')}`;
  if (type === 'web_search') return `searching ${query || 'the web'}`;
  return { agent_message: 'writing', file_change: 'editing' }[type] ?? 'thinking';
}
