import * as z from 'zod/mini';
import { count, lenient, text } from '../common/lenient.ts';
import type { Call, Ending, Reader, Usage } from '../types.ts';
import { costFields, costOf, endingOf, isAnswerPart } from './completion.ts';
import { failureInStream, failureOfEnd } from './failures.ts';

const anything = z.optional(z.unknown());
const Part = z.object({ type: text, text, thought: anything });
const Delta = z.object({
  /** Mistral and Databricks send typed parts, with the reasoning among them. */
  content: lenient(z.union([z.string(), z.array(Part), Part])),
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
  const parts: z.output<typeof Part>[] = typeof content === 'string' ? [{ text: content }] : [content].flat();
  const answer = parts.map((part) => (isAnswerPart(part) ? (part.text ?? '') : '')).join('');
  // Gemini opens its reasoning with a tag in a marked delta, and closes it in the answer's first.
  return extra_content?.google.thought ? (answer.match(/<\/?thought>/g)?.join('') ?? '') : answer;
}

export function chatReader(call: Call): Reader {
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
