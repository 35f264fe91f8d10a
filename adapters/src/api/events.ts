import * as z from 'zod/mini';
import { failure } from '../common/failures.ts';
import { count, lenient, text } from '../common/lenient.ts';
import { sourcesOf } from '../common/links.ts';
import type { Call, Ending, Reader, Source, Usage } from '../types.ts';
import { failureInStream, failureOfEnd, failureOfEvent } from './failures.ts';
import { withoutReasoning } from './reasoning.ts';

// No model's window is smaller, so a lower count is a gateway's guess.
const SMALLEST_WINDOW = 1000;
const TICKS_PER_DOLLAR = 1e10;

/** What either protocol says about a finished reply. */
export interface Completion {
  stop: 'done' | 'refused' | 'early';
  /** The endpoint's word for why it stopped. */
  reason: string;
  text: string;
  model?: string;
  usage?: Usage;
  sources?: Source[];
}

/** Whether a typed part of a message belongs to the answer, unlike `thinking` or `reasoning_text`. */
const isAnswerPart = ({ type = 'text', thought }: { type?: string; thought?: unknown }) =>
  !thought && /^(text|output_text|refusal)$/.test(type);

/** OpenRouter reports dollars, and xAI ticks. */
const costFields = { cost: lenient(z.number()), cost_in_usd_ticks: lenient(z.number()) };

function costOf({ cost, cost_in_usd_ticks: ticks }: { cost?: number; cost_in_usd_ticks?: number }) {
  return cost ?? (ticks === undefined ? undefined : ticks / TICKS_PER_DOLLAR);
}

/** Ollama fits a long prompt to its window without a word. Every word costs a token or more, so the count tells. */
function wasCut(prompt: string, tokensRead = 0): boolean {
  return tokensRead >= SMALLEST_WINDOW && tokensRead < 0.9 * (prompt.match(/[\p{L}\p{N}]+/gu)?.length ?? 0);
}

function endingOf({ stop, reason, text, model, usage, sources = [] }: Completion, call: Call): Ending {
  const answer = withoutReasoning(text, Boolean(call.schema));
  if (stop === 'refused') return failure('refused', answer || `The provider withheld the answer: ${reason}.`);
  if (stop === 'early') return failure('invalid', `The answer stopped early: ${reason}.`);
  if (wasCut(call.prompt, usage?.inputTokens)) {
    return failure('unread', `The endpoint cut the prompt to ${usage?.inputTokens} tokens.`, {
      fix: 'Give the model a larger context window (for Ollama, set OLLAMA_CONTEXT_LENGTH), or send less at once.',
      tooLarge: true,
    });
  }
  if (!answer.trim()) return failure('empty', 'The model ended its turn without an answer.');
  return { kind: 'answer', text: answer, model, usage, sources: call.search && sourcesOf(sources, answer) };
}

const anything = z.optional(z.unknown());
const ChatPart = z.object({ type: text, text, thought: anything });
const Delta = z.object({
  /** Mistral and Databricks send typed parts, with the reasoning among them. */
  content: lenient(z.union([z.string(), z.array(ChatPart), ChatPart])),
  refusal: text,
  reasoning: anything,
  reasoning_content: anything,
  extra_content: lenient(z.object({ google: z.object({ thought: anything }) })),
});
const Chunk = z.object({
  object: text,
  model: text,
  choices: z.catch(z.array(z.object({ delta: lenient(Delta), message: lenient(Delta), finish_reason: text })), []),
  usage: lenient(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: lenient(z.object({ cached_tokens: count })),
      ...costFields,
    }),
  ),
});

const FINISHED = /^(stop|stop_sequence|eos|eos_token|end|end_turn|completed?)$/i;

function answerIn({ content = [], extra_content }: z.output<typeof Delta>): string {
  const parts: z.output<typeof ChatPart>[] = typeof content === 'string' ? [{ text: content }] : [content].flat();
  const answer = parts.map((part) => (isAnswerPart(part) ? (part.text ?? '') : '')).join('');
  // Gemini opens its reasoning with a tag in a marked delta, and closes it in the answer's first.
  return extra_content?.google.thought ? (answer.match(/<\/?thought>/g)?.join('') ?? '') : answer;
}

function chatReader(call: Call): Reader {
  let content = '';
  let refusal = '';
  let finish: string | undefined;
  let model: string | undefined;
  let usage: Usage | undefined;

  function ending(reason: string): Ending {
    if (reason === 'error') return failureInStream('The provider failed in the middle of its answer.');
    const done = FINISHED.test(reason) ? 'done' : 'early';
    const stop = refusal || reason === 'content_filter' ? 'refused' : done;
    return endingOf({ stop, reason, text: refusal || content, model, usage }, call);
  }

  return {
    event(raw) {
      // Not every endpoint gives a finish reason. A stream that broke has no such last line.
      if (raw === '[DONE]') return ending(finish || 'stop');
      const chunk = Chunk.safeParse(raw).data;
      if (!chunk) return undefined;
      const { delta, message, finish_reason } = chunk.choices[0] ?? {};
      // A reply that is not streamed has a `message`, and Perplexity repeats one beside each delta.
      const said = delta ?? message ?? {};
      const written = answerIn(said);
      content = delta || !written ? content + written : written;
      refusal += said.refusal ?? '';
      if (message && chunk.object === 'chat.completion') finish ||= finish_reason || 'stop';
      finish ||= finish_reason;
      model = chunk.model || model;
      if (chunk.usage) {
        usage = {
          inputTokens: chunk.usage.prompt_tokens,
          cachedTokens: chunk.usage.prompt_tokens_details?.cached_tokens,
          outputTokens: chunk.usage.completion_tokens,
          costUsd: costOf(chunk.usage),
        };
      }
      // The usage comes with the finish reason, after it, or not at all.
      if (finish && chunk.usage) return ending(finish);
      if (written) return { kind: 'activity', doing: 'writing', working: true };
      const isThinking = said.reasoning || said.reasoning_content || said.content;
      return isThinking ? { kind: 'activity', doing: 'thinking', working: true } : undefined;
    },
    end: (exit) => (finish ? ending(finish) : failureOfEnd(exit)),
  };
}

const listOf = <Schema extends z.ZodMiniType>(item: Schema) => z.catch(z.array(item), []);
const ResponsePart = z.object({
  type: text,
  text,
  refusal: text,
  annotations: listOf(z.object({ url: text, title: text })),
});
const Fault = z.object({ code: text, message: text });
const Item = z.object({ type: z.string(), content: listOf(ResponsePart) });
const Response = z.object({
  model: text,
  status: text,
  error: lenient(Fault),
  incomplete_details: lenient(z.object({ reason: text })),
  output: listOf(Item),
  citations: listOf(z.string()),
  usage: lenient(
    z.object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: lenient(z.object({ cached_tokens: count })),
      ...costFields,
    }),
  ),
});
const Event = z.extend(Fault, { type: z.string(), response: lenient(Response), item: lenient(Item) });
const Unstreamed = z.extend(Response, { object: z.literal('response') });

const ACTIVITIES: readonly (readonly [RegExp, string])[] = [
  [/output_text/, 'writing'],
  [/reasoning/, 'thinking'],
  [/search|tool_call/, 'searching'],
];

function failed({ code, message }: z.output<typeof Fault> = {}): Ending {
  return failureInStream([code, message].filter(Boolean).join(': ') || 'The provider failed.');
}

function endingOfResponse(response: z.output<typeof Response>, completed: boolean, call: Call): Ending {
  const parts = response.output.findLast((item) => item.type === 'message')?.content.filter(isAnswerPart) ?? [];
  const reason = response.incomplete_details?.reason ?? response.status ?? 'completed';
  const refused = reason === 'content_filter' || parts.some((part) => part.refusal);
  const done = completed && reason === 'completed' && response.output.at(-1)?.type !== 'function_call';
  // xAI gives the number of a citation as its title, and may leave the `citations` list out.
  const annotated = parts
    .flatMap((part) => part.annotations)
    .flatMap(({ url, title }): Source[] => (url ? [title && /\D/.test(title) ? { url, title } : { url }] : []));
  const usage = response.usage && {
    inputTokens: response.usage.input_tokens,
    cachedTokens: response.usage.input_tokens_details?.cached_tokens,
    outputTokens: response.usage.output_tokens,
    costUsd: costOf(response.usage),
  };
  const stop = done ? 'done' : 'early';
  const sources = [...annotated, ...response.citations.map((url) => ({ url }))];
  const answer = parts.map((part) => part.refusal ?? part.text ?? '').join('');
  return endingOf(
    { stop: refused ? 'refused' : stop, reason, text: answer, model: response.model, usage, sources },
    call,
  );
}

function responsesReader(call: Call): Reader['event'] {
  const items: z.output<typeof Item>[] = [];
  return (raw) => {
    const whole = Unstreamed.safeParse(raw).data;
    if (whole) return endingOfResponse(whole, true, call);
    const event = Event.safeParse(raw).data;
    if (!event) return undefined;
    const { type, response, item } = event;
    if (type === 'error') return failed(event);
    if (type === 'response.failed') return failed(response?.error);
    if (item && type === 'response.output_item.done') items.push(item);
    const completed = type === 'response.completed';
    if (response && (completed || type === 'response.incomplete')) {
      // The last event should repeat the output, but some gateways leave it out.
      return endingOfResponse(
        { ...response, output: response.output.length > 0 ? response.output : items },
        completed,
        call,
      );
    }
    const doing = ACTIVITIES.find(([pattern]) => pattern.test(type))?.[1];
    return doing ? { kind: 'activity', doing, working: true } : undefined;
  };
}

/** Neither protocol's events mean anything in the other, so one reader follows both. */
export function reader(call: Call): Reader {
  const chat = chatReader(call);
  const responses = responsesReader(call);
  return { event: (event) => failureOfEvent(event) ?? responses(event) ?? chat.event(event), end: chat.end };
}
