// Reads a reply of the chat completions protocol.
import * as z from 'zod/mini';
import { count, lenient, text } from '../common/lenient.ts';
import type { Usage } from '../types.ts';
import { costFields, costOf, isAnswerPart, type ReplyReader } from './completion.ts';
import { failureInStream } from './failures.ts';

const anything = z.optional(z.unknown());
const ChatPart = z.object({ type: text, text, thought: anything });
// Loose, since Gemini wants the signature in a call's `extra_content` back.
const CallPiece = z.looseObject({
  index: lenient(z.number()),
  id: text,
  function: z.catch(z.object({ name: text, arguments: anything }), {}),
});
const Thought = z.looseObject({ type: text, index: anything, text, summary: text });
const Delta = z.object({
  /** Mistral and Databricks send typed parts, with the reasoning among them. */
  content: lenient(z.union([z.string(), z.array(ChatPart), ChatPart])),
  refusal: text,
  reasoning: anything,
  reasoning_content: text,
  reasoning_details: lenient(z.array(Thought)),
  tool_calls: lenient(z.array(CallPiece)),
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

const FINISHED = /^(stop|stop_sequence|eos|eos_token|end|end_turn|completed?|tool_calls|tool_use)$/i;

function answerIn({ content = [], extra_content }: z.output<typeof Delta>): string {
  const parts: z.output<typeof ChatPart>[] = typeof content === 'string' ? [{ text: content }] : [content].flat();
  const answer = parts.map((part) => (isAnswerPart(part) ? (part.text ?? '') : '')).join('');
  // Gemini opens its reasoning with a tag in a marked delta, and closes it in the answer's first.
  return extra_content?.google.thought ? (answer.match(/<\/?thought>/g)?.join('') ?? '') : answer;
}

interface FunctionCall {
  index?: number;
  id?: string;
  function: { name: string; arguments: string };
}

/** A call comes in pieces with one index. Gemini and Ollama send each whole, under a new id but no new index. */
function addPiece(calls: FunctionCall[], { function: part, ...piece }: z.output<typeof CallPiece>): void {
  const more =
    typeof part.arguments === 'string' ? part.arguments : (JSON.stringify(part.arguments ?? undefined) ?? '');
  const begun = calls.findLast(({ index, id }) => (piece.id ? id === piece.id : index === piece.index));
  if (begun && (piece.id || !part.name || !begun.function.name)) {
    begun.function.name ||= part.name ?? '';
    begun.function.arguments += more;
  } else calls.push({ ...piece, function: { name: part.name ?? '', arguments: more } });
}

/** OpenRouter streams each block of reasoning in pieces, and its signature holds only for the whole. */
function addThought(thoughts: z.output<typeof Thought>[], piece: z.output<typeof Thought>): void {
  const last = thoughts.at(-1);
  const field = ({ 'reasoning.text': 'text', 'reasoning.summary': 'summary' } as const)[piece.type ?? ''];
  if (!field || !last || last.type !== piece.type || last.index !== piece.index) return void thoughts.push(piece);
  const given = Object.entries(piece).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(given), { [field]: (last[field] ?? '') + (piece[field] ?? '') });
}

/** `turn` tells apart the ids that are made up for an endpoint that gives none. */
export function chatReader(turn: number): ReplyReader {
  const pieces: FunctionCall[] = [];
  const thoughts: z.output<typeof Thought>[] = [];
  let content = '';
  let refusal = '';
  let reasoning: string | undefined;
  let finish: string | undefined;
  let model: string | undefined;
  let usage: Usage | undefined;

  function completion(reason: string): ReturnType<ReplyReader> {
    if (reason === 'error') return failureInStream('The provider failed in the middle of its answer.');
    const done = FINISHED.test(reason) ? 'done' : 'early';
    const calls = pieces.map(({ index: _, id, function: { name, arguments: input }, ...rest }, index) => ({
      ...rest,
      id: id || `call_${turn}_${index}`,
      type: 'function',
      function: { name, arguments: input || '{}' },
    }));
    // DeepSeek and Kimi refuse a call that comes back without the reasoning that led to it.
    const said = {
      role: 'assistant',
      content,
      tool_calls: calls,
      reasoning_content: reasoning,
      reasoning_details: thoughts.length > 0 ? thoughts : undefined,
    };
    return {
      kind: 'completion',
      stop: refusal || reason === 'content_filter' ? 'refused' : done,
      reason,
      text: refusal || content,
      model,
      usage,
      calls: calls.map(({ function: { name, arguments: input } }) => ({ name, input })),
      messagesWith: (results) => [
        said,
        ...calls.map(({ id }, index) => ({ role: 'tool', tool_call_id: id, content: results[index] })),
      ],
    };
  }

  return (raw) => {
    // Not every endpoint gives a finish reason. A stream that broke has no such last line.
    if (raw === '[DONE]') return completion(finish || 'stop');
    if (raw === undefined) return finish ? completion(finish) : undefined;
    const chunk = Chunk.safeParse(raw).data;
    if (!chunk) return undefined;
    const { delta, message, finish_reason } = chunk.choices[0] ?? {};
    // A reply that is not streamed has a `message`, and Perplexity repeats one beside each delta.
    const said = delta ?? message ?? {};
    const written = answerIn(said);
    content = delta || !written ? content + written : written;
    refusal += said.refusal ?? '';
    if (said.reasoning_content !== undefined) reasoning = (reasoning ?? '') + said.reasoning_content;
    for (const piece of said.reasoning_details ?? []) addThought(thoughts, piece);
    for (const piece of said.tool_calls ?? []) addPiece(pieces, piece);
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
    if (finish && chunk.usage) return completion(finish);
    if (written) return { kind: 'activity', doing: 'writing', working: true };
    const isThinking = said.reasoning || said.reasoning_content || said.content;
    return isThinking ? { kind: 'activity', doing: 'thinking', working: true } : undefined;
  };
}
