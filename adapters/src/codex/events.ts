import * as z from 'zod/mini';
import { unsafeTools } from '../common/checks.ts';
import { undefuse } from '../common/defuse.ts';
import { classify, type FailureRule, failure, failureOfExit, lostConversation, retrying } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { sourcesOf } from '../common/links.ts';
import { SERVER_NAME } from '../common/repository.ts';
import type { Call, Ending, Exit, Failure, Reader, Signal, Source, Usage } from '../types.ts';

/** Codex's events leave out which model answered, a refusal, and how long it waits to retry. Its log has them. */
export const LOG_ENV = { RUST_LOG: 'error,codex_api::sse::responses=trace,codex_core::responses_retry=warn' };

const STREAM_EVENT = /^\S+ TRACE .{0,300}?codex_api::sse::responses: SSE event: (\{.*)/;
const RETRY = /^\S+ +WARN .{0,300}?codex_core::responses_retry: .* delay=([\d.]+)(m?)s\b/;

const StreamEvent = z.object({
  response: lenient(z.object({ model: text })),
  item: lenient(z.object({ content: z.array(z.object({ refusal: text })) })),
});

/** What one line of the log tells. A call over a WebSocket logs only its retries. */
function readLog(line: string): { model?: string; refusal?: string; retryInMs?: number } {
  const [, delay, milli] = RETRY.exec(line) ?? [];
  if (delay) return { retryInMs: Number(delay) * (milli ? 1 : 1000) };
  const { response, item } = parseJson(STREAM_EVENT.exec(line)?.[1], StreamEvent) ?? {};
  return { model: response?.model, refusal: item?.content.find(({ refusal }) => refusal)?.refusal };
}

/** Codex counts tokens over the whole thread, so the count so far travels with its id. */
export interface Conversation {
  thread: string;
  used: Required<Omit<Usage, 'costUsd'>>;
}

// Codex takes anything but a UUID for a thread's name, and starts a new thread when it finds none.
const CONVERSATION_ID = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?::(\d+):(\d+):(\d+))?$/;

export function parseConversation(text: string | undefined): Conversation | undefined {
  const [, thread, input = 0, cached = 0, output = 0] = text?.match(CONVERSATION_ID) ?? [];
  if (!thread) return undefined;
  return { thread, used: { inputTokens: Number(input), cachedTokens: Number(cached), outputTokens: Number(output) } };
}

function formatConversation({ thread, used }: Conversation): string {
  return [thread, used.inputTokens, used.cachedTokens, used.outputTokens].join(':');
}

// Codex has no error codes, only prose.
const RULES: readonly FailureRule[] = [
  ['crashed', /^error: (unexpected argument|unknown (configuration field|feature flag))|^Error loading config/im],
  ['no-tools', /required MCP servers? failed/i],
  ['quota', /hit your usage limit|out of credits|spend cap|upgrade to (plus|pro)/i],
  ['auth', /Missing environment variable|(log|sign) in again|refresh token/i],
  ['refused', /Invalid prompt: we.ve limited access|reason: content_filter/i],
  ['invalid', /Incomplete response returned|ran out of room/i],
  ['unavailable', /at capacity|routing discovery failed|Failed to load cloud config|waiting for network/i],
];

export function failureOf(message: string, now = new Date()): Failure {
  const found = classify(message, RULES);
  const resetAt = resetTime(message, now);
  return resetAt ? { ...found, resetAt } : found;
}

function failureOfEnd(exit: Exit): Failure {
  // Its log lines and warnings appear on good runs too, and would be mistaken for the cause.
  const stderr = exit.stderr.replace(/^(\d{4}-\S+Z +[A-Z]+ |WARNING: proceeding|Reading prompt from stdin).*\n?/gm, '');
  if (/no rollout found for thread/.test(stderr)) return lostConversation(stderr.trim());
  return failureOfExit({ ...exit, stderr }, RULES);
}

/** `try again at 8:54 AM` or `at Jan 9th, 2027 8:54 AM`, in local time and with the seconds cut off. */
function resetTime(message: string, now: Date): number | undefined {
  const [, day, time] = message.match(/try again at (\w{3} \d+\w\w, \d{4} )?(\d+:\d\d [AP]M)/i) ?? [];
  if (!time) return undefined;
  const date = day?.replace(/(\d)\D\D,/, '$1,') ?? now.toDateString();
  return Date.parse(`${date} ${time}`) + 60_000 || undefined;
}

const Item = z.object({
  id: text,
  type: z.string(),
  text,
  phase: text,
  message: text,
  query: text,
  server: text,
  tool: text,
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

// For a limit, where the log does not say.
const USUAL_WAIT_MS = 20_000;
const TOOL_ITEMS = ['command_execution', 'file_change', 'web_search', 'mcp_tool_call'];

// What a WebSocket meets that HTTPS would meet as well: a lost login, a limit, or no way to the server at all.
const BEYOND_SOCKET = /status (401|429)|Connection refused|failed to lookup|unreachable/i;

export function reader(call: Call): Reader {
  const resumed = parseConversation(call.conversation?.resume);
  const opened: Source[] = [];
  const seen = new Set<string | undefined>();
  let thread: string | undefined;
  let model = call.model.id ?? undefined;
  let lastMessage = '';
  let lastError: string | undefined;
  let refusal: string | undefined;
  let retryInMs: number | undefined;
  /** Undefined until a retry tells. */
  let isOnSocket: boolean | undefined;

  function onRetry(announcement: string, cause: string): Signal {
    lastMessage = '';
    // Codex keeps quiet about a WebSocket's first retry, and goes over to HTTPS after its last.
    isOnSocket ??= /^Reconnecting\.\.\. 2\//.test(announcement);
    const fault = failureOf(cause);
    const isSocketFault = (isOnSocket || /url: wss?:/.test(cause)) && !BEYOND_SOCKET.test(cause);
    if (isSocketFault && !['quota', 'rate-limit'].includes(fault.outcome)) {
      return { kind: 'activity', doing: 'connecting', working: false };
    }
    const trouble = retrying(fault, retryInMs ?? (fault.outcome === 'unavailable' ? 0 : USUAL_WAIT_MS));
    // It has already refreshed a login by the time that it reports a 401.
    return fault.outcome === 'auth' ? { ...trouble, brief: false } : trouble;
  }

  function onItem(item: Item): Signal | undefined {
    // These items are warnings.
    if (item.type === 'error') {
      model = item.message?.match(/^model rerouted: \S+ -> (\S+)/)?.[1] ?? model;
      if (item.message?.startsWith('Falling back from WebSockets')) isOnSocket = false;
      return undefined;
    }
    if (item.action?.url) opened.push({ url: item.action.url });
    // What the model said before a tool call was a progress note, however much it looks like an answer.
    // A call that was left running may well end after the answer.
    if (TOOL_ITEMS.includes(item.type) && !(item.id && seen.has(item.id))) lastMessage = '';
    seen.add(item.id);
    if (item.type === 'agent_message') lastMessage = item.phase === 'commentary' ? '' : (item.text ?? '');
    if (item.type === 'mcp_tool_call') return checkServer(item);
    return { kind: 'activity', doing: describe(item), working: true, step: TOOL_ITEMS.includes(item.type) };
  }

  function onCompleted({ usage }: Event): Ending {
    if (refusal) return failure('refused', refusal);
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
      conversationId: call.conversation && thread ? formatConversation({ thread, used }) : undefined,
      sources: call.search && sourcesOf(opened, lastMessage),
    };
  }

  return {
    event(line) {
      const event = Event.safeParse(line).data;
      switch (event?.type) {
        case 'thread.started':
          thread = event.thread_id;
          return resumed && thread !== resumed.thread
            ? lostConversation('Codex started a new thread instead.')
            : undefined;
        case 'turn.started':
          return { kind: 'ready' };
        case 'item.started':
        case 'item.completed':
          return event.item && onItem(event.item);
        case 'error':
          lastError = event.message?.replace(/^Reconnecting\.\.\. (?:\d+\/\d+ )?\((.*)\)$/s, '$1');
          return event.message?.startsWith('Reconnecting') ? onRetry(event.message, lastError ?? '') : undefined;
        case 'turn.failed':
          return failureOf(event.error?.message ?? lastError ?? 'The turn failed.');
        case 'turn.completed':
          return onCompleted(event);
      }
    },
    log(line) {
      const told = readLog(line);
      model = told.model || model;
      refusal ??= told.refusal;
      retryInMs = told.retryInMs ?? retryInMs;
    },
    end: (exit) => (lastError ? failureOf(lastError) : failureOfEnd(exit)),
  };
}

/** An administrator's servers start whatever the flags say. Codex's own tools for resources name a server, or itself. */
function checkServer({ server, tool = '' }: Item): Failure | undefined {
  if (server === SERVER_NAME || /^list_mcp_resource/.test(tool)) return undefined;
  return unsafeTools([`${server}/${tool}`], []);
}

function describe({ type, query }: Item): string {
  if (type === 'web_search') return `searching ${query || 'the web'}`;
  return type === 'agent_message' ? 'writing' : 'thinking';
}
