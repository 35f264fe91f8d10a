import * as z from 'zod/mini';
import { unsafeTools } from '../common/checks.ts';
import { undefuse } from '../common/defuse.ts';
import { classify, type FailureRule, failure, failureOfExit } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { sourcesOf } from '../common/links.ts';
import type { Call, Ending, Failure, Reader, Source, Usage } from '../types.ts';
import { SEARCH_TOOLS } from './servers.ts';
import { MCP_TOOLS, PREFIX } from './tools.ts';

const RULES: readonly FailureRule[] = [
  ['empty', /empty response from model/],
  ['invalid', /max_tokens_truncation|max(imum)?.turns/i],
  ['model', /unknown model id|unknown effort level/],
  ['unavailable', /error sending request|error decoding response body|reqwest error|idle_timeout/],
];

const Detail = z.union([z.string(), z.object({ message: z.string() })]);

/** Grok wraps a provider's words in JSON, behind "Internal error". */
function failureOf(message: string): Failure {
  const detail = parseJson(message.replace(/^Internal error: /, ''), Detail) ?? message;
  return { ...classify(message, RULES), message: typeof detail === 'string' ? detail : detail.message };
}

const End = z.object({
  type: z.literal('end'),
  stopReason: z.string(),
  sessionId: text,
  total_cost_usd: lenient(z.number()),
  modelUsage: lenient(z.record(z.string(), z.unknown())),
  usage: lenient(
    z.object({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
    }),
  ),
});
const Found = z.object({ action: z.object({ sources: z.array(z.object({ url: z.string() })) }) });
const Event = z.discriminatedUnion('type', [
  z.object({ type: z.literal('available_commands'), tools: z.optional(z.array(z.string())) }),
  z.object({ type: z.literal('text'), data: z.string() }),
  z.object({ type: z.literal(['thought', 'usage']) }),
  z.object({ type: z.literal('tool_call'), toolCallId: text, rawInput: lenient(z.object({ tool_name: text })) }),
  z.object({
    type: z.literal('tool_call_update'),
    toolCallId: text,
    rawOutput: lenient(Found),
    content: lenient(z.array(z.object({ content: z.object({ text }) }))),
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
  End,
]);
type End = z.output<typeof End>;

function usageOf({ usage, total_cost_usd }: End): Usage | undefined {
  if (!usage) return undefined;
  return {
    inputTokens: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    cachedTokens: usage.cache_read_input_tokens,
    outputTokens: usage.output_tokens,
    costUsd: total_cost_usd,
  };
}

// The second is a rule that says `ask`, with nobody there to answer.
const DENIAL = /^Tool `use_tool` was not executed: (?!.*deny rule on read)|^User cancelled the execution/;

export function reader(call: Call): Reader {
  const allowed = call.search ? SEARCH_TOOLS[call.search] : call.repository ? MCP_TOOLS : [];
  const found: Source[] = [];
  const ours = call.repository?.tools.map(({ name }) => PREFIX + name) ?? [];
  const callsOfOurs = new Set<string | undefined>();
  let tools: string[] | undefined;
  let streaming = '';
  let lastMessage = '';

  function ending(end: End): Ending {
    const message = undefuse(streaming || lastMessage);
    if (end.stopReason === 'refusal') return failure('refused', message || 'The model refused.');
    if (end.stopReason !== 'end_turn') return failure('invalid', `The turn stopped early: ${end.stopReason}.`);
    if (!message.trim()) return failure('empty', 'The model ended its turn without an answer.');
    return {
      kind: 'answer',
      text: message,
      model: Object.keys(end.modelUsage ?? {}).at(-1),
      usage: usageOf(end),
      conversationId: call.conversation && end.sessionId,
      sources: call.search && sourcesOf(found, message),
    };
  }

  return {
    event(raw) {
      const event = Event.safeParse(raw).data;
      switch (event?.type) {
        case 'available_commands':
          // `server__tool` is an MCP server's, which rules allow or deny.
          tools = event.tools?.filter((tool) => !call.repository || !tool.includes('__'));
          return unsafeTools(tools, allowed);
        case 'thought':
          return { kind: 'activity', doing: 'thinking', working: true };
        case 'text':
          streaming += event.data;
          return { kind: 'activity', doing: 'writing', working: true };
        // One `usage` closes each response of the model.
        case 'usage':
          [lastMessage, streaming] = [streaming, ''];
          return undefined;
        case 'tool_call':
          // A search on xAI's servers happens inside a response, so the text around it is one message.
          [lastMessage, streaming] = ['', streaming && `${streaming}\n\n`];
          if (ours.includes(event.rawInput?.tool_name ?? '')) callsOfOurs.add(event.toolCallId);
          return { kind: 'activity', doing: call.search ? 'searching' : 'thinking', working: true };
        case 'tool_call_update': {
          found.push(...(event.rawOutput?.action.sources ?? []));
          const words = event.content?.[0]?.content.text ?? '';
          const isDenied = callsOfOurs.has(event.toolCallId) && DENIAL.test(words);
          return isDenied ? failure('no-tools', `A rule or hook denies it the repository tools. ${words}`) : undefined;
        }
        case 'error':
          return failureOf(event.message);
        case 'end':
          return unsafeTools(tools, allowed) ?? ending(event);
      }
    },
    end: (exit) => failureOfExit(exit, RULES),
  };
}
