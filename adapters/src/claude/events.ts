import * as z from 'zod/mini';
import { classify, type FailureRule, failure, failureOfExit, lostConversation, retrying } from '../common/failures.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { sourcesOf } from '../common/links.ts';
import type { Call, Ending, Exit, Failure, FailureKind, Reader, Signal, Source, Usage } from '../types.ts';
import { RULE, TOOLS_DENIED } from './policy.ts';

const RULES: readonly FailureRule[] = [
  ['crashed', /^error: unknown option/m],
  ['quota', /hit your .{0,30}limit|out of (extra )?usage/i],
  ['refused', /unable to respond to this request|safeguards/i],
  ['invalid', /output token maximum|stdin input exceeds/],
  ['auth', /Please run \/login/],
];

const OUTCOME_OF_CODE: Record<string, FailureKind> = {
  authentication_failed: 'auth',
  oauth_org_not_allowed: 'auth',
  billing_error: 'quota',
  rate_limit: 'rate-limit',
  overloaded: 'unavailable',
  server_error: 'unavailable',
  model_not_found: 'model',
  max_output_tokens: 'invalid',
  invalid_request: 'invalid',
  error_max_structured_output_retries: 'invalid',
};

/** The words are finer than the code for two things: a spent plan is a `rate_limit`, a refusal an `invalid_request`. */
function failureOf(message: string, code: string | undefined): Failure {
  if (isLostConversation(message)) return lostConversation(message);
  const byWords = classify(message, RULES);
  if (byWords.outcome === 'quota' || byWords.outcome === 'refused') return byWords;
  return failure(OUTCOME_OF_CODE[code ?? ''] ?? byWords.outcome, message);
}

function failureOfRetry(status: number, code: string | undefined): Failure {
  if (!status) return failure('unavailable', 'The connection to the provider failed.');
  return failureOf(`API Error: ${status} ${code ?? ''}`.trim(), code);
}

function failureOfEnd(exit: Exit): Failure {
  return isLostConversation(exit.stderr) ? lostConversation(exit.stderr.trim()) : failureOfExit(exit, RULES);
}

function isLostConversation(message: string): boolean {
  return message.includes('No conversation found with session ID');
}

const Block = z.object({
  type: z.string(),
  name: text,
  input: lenient(z.object({ query: text, url: text })),
});
const Result = z.object({
  type: z.literal('result'),
  subtype: text,
  is_error: z.boolean(),
  result: text,
  errors: lenient(z.array(z.string())),
  structured_output: z.optional(z.unknown()),
  stop_reason: text,
  terminal_reason: text,
  session_id: text,
  total_cost_usd: lenient(z.number()),
  model_usage_since_last_result: lenient(z.record(z.string(), z.object({ costUSD: count }))),
  usage: lenient(
    z.object({
      input_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
      output_tokens: count,
    }),
  ),
});
const Event = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('system'),
    subtype: z.string(),
    tool_name: text,
    tools: lenient(z.array(z.string())),
    mcp_servers: lenient(z.array(z.object({ status: text }))),
    error: text,
    error_status: count,
    retry_delay_ms: count,
  }),
  z.object({
    type: z.literal('assistant'),
    error: text,
    message: z.object({ model: text, content: z.array(Block) }),
  }),
  z.object({ type: z.literal('user'), tool_use_result: z.optional(z.unknown()) }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.string(), resetsAt: count }),
  }),
  Result,
]);
const Link = z.object({ url: z.string(), title: z.optional(z.string()) });
const SearchResult = z.object({ results: z.array(z.catch(z.object({ content: z.array(Link) }), { content: [] })) });
const FetchedPage = z.object({ url: z.string(), code: z.literal(200) });

const PREFIX = `${RULE}__`;
const isOurs = (tool = '') => tool.startsWith(PREFIX);

export function reader(call: Call): Reader {
  const sources: Source[] = [];
  let model: string | undefined;
  let errorCode: string | undefined;
  let resetAt: number | undefined;

  function onResult(result: z.output<typeof Result>): Ending {
    const words = result.result || result.errors?.join('\n') || '';
    if (result.stop_reason === 'refusal') return failure('refused', words || 'The model refused.');
    // `subtype` is "success" after an API error too.
    if (result.is_error || (result.terminal_reason ?? 'completed') !== 'completed') {
      const reason = words || `The turn ended early: ${result.terminal_reason ?? result.subtype}.`;
      return { ...failureOf(reason, errorCode ?? result.subtype), ...(resetAt && { resetAt }) };
    }
    const resume = call.conversation?.resume;
    if (resume && result.session_id !== resume) return lostConversation('Claude started a new conversation instead.');
    const answer = result.structured_output ? JSON.stringify(result.structured_output) : words;
    if (!answer.trim()) return failure('empty', 'The turn ended without an answer.');
    return {
      kind: 'answer',
      text: answer,
      model,
      usage: usageOf(result, Boolean(resume)),
      conversationId: (call.conversation && result.session_id) || undefined,
      sources: call.search && sourcesOf(sources, answer),
    };
  }

  return {
    event(line): Signal | undefined {
      const event = Event.safeParse(line).data;
      switch (event?.type) {
        case 'system':
          if (event.subtype === 'api_retry') {
            // A 401 too may pass: Claude reports one before it refreshes a login.
            return retrying(failureOfRetry(event.error_status, event.error), event.retry_delay_ms);
          }
          if (event.subtype === 'permission_denied' && isOurs(event.tool_name)) return TOOLS_DENIED;
          if (event.subtype === 'init') {
            // A deny rule hides a tool, though its server is connected.
            const isHidden = call.repository?.tools.some(({ name }) => !event.tools?.includes(PREFIX + name));
            return isHidden && event.mcp_servers?.[0]?.status === 'connected' ? TOOLS_DENIED : { kind: 'ready' };
          }
          return event.subtype === 'thinking_tokens'
            ? { kind: 'activity', doing: 'thinking', working: true }
            : undefined;
        case 'assistant':
          errorCode = event.error;
          // Claude words its own errors as messages from this model.
          if (event.error || event.message.model === '<synthetic>') return undefined;
          model = event.message.model ?? model;
          return { kind: 'activity', doing: describe(event.message.content.at(-1)), working: true };
        case 'user':
          if (!call.search) return undefined;
          sources.push(...sourcesIn(event.tool_use_result));
          return { kind: 'activity', doing: 'thinking', working: true, step: event.tool_use_result !== undefined };
        case 'rate_limit_event': {
          const { status, resetsAt } = event.rate_limit_info;
          resetAt = status === 'rejected' && resetsAt ? resetsAt * 1000 : undefined;
          return undefined;
        }
        case 'result':
          return onResult(event);
      }
    },
    end: failureOfEnd,
  };
}

function usageOf({ usage, ...result }: z.output<typeof Result>, resumed: boolean): Usage {
  const cachedTokens = usage?.cache_read_input_tokens ?? 0;
  // The total covers the earlier rounds too.
  const costs = Object.values(result.model_usage_since_last_result ?? {}).map(({ costUSD }) => costUSD);
  const thisRound = costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : undefined;
  return {
    inputTokens: (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0) + cachedTokens,
    cachedTokens,
    outputTokens: usage?.output_tokens ?? 0,
    costUsd: resumed ? thisRound : result.total_cost_usd,
  };
}

function describe(block: z.output<typeof Block> | undefined): string {
  const { url, query } = block?.input ?? {};
  if (url || query) return url ? `reading ${url}` : `searching ${query}`;
  return block?.type === 'thinking' || isOurs(block?.name) ? 'thinking' : 'writing';
}

function sourcesIn(toolResult: unknown): Source[] {
  const page = FetchedPage.safeParse(toolResult).data;
  if (page) return [{ url: page.url }];
  return SearchResult.safeParse(toolResult).data?.results.flatMap(({ content }) => content) ?? [];
}
