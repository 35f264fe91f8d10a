import * as z from 'zod/mini';
import { count, lenient, text } from '../common/lenient.ts';
import type { Call, Ending, Reader, Usage } from '../types.ts';
import { costFields, costOf, endingOf } from './completion.ts';
import { failureInStream, failureOfEnd } from './failures.ts';

const Delta = z.object({ content: text, refusal: text, reasoning: text, reasoning_content: text });
const Chunk = z.object({
  model: text,
  choices: z.catch(z.array(z.object({ delta: lenient(Delta), finish_reason: text })), []),
  usage: lenient(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: lenient(z.object({ cached_tokens: count })),
      ...costFields,
    }),
  ),
});

export function chatReader(call: Call): Reader {
  let content = '';
  let refusal = '';
  let finish: string | undefined;
  let model: string | undefined;
  let usage: Usage | undefined;

  function ending(reason: string): Ending {
    if (reason === 'error') return failureInStream('The provider failed in the middle of its answer.');
    const done = ['stop', 'eos', 'end_turn'].includes(reason) ? 'done' : 'early';
    const stop = refusal || reason === 'content_filter' ? 'refused' : done;
    return endingOf({ stop, reason, text: refusal || content, model, usage }, call);
  }

  return {
    event(raw) {
      const chunk = Chunk.safeParse(raw).data;
      if (!chunk) return undefined;
      const { delta, finish_reason } = chunk.choices[0] ?? {};
      content += delta?.content ?? '';
      refusal += delta?.refusal ?? '';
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
      if (delta?.content) return { kind: 'activity', doing: 'writing', working: true };
      if (delta?.reasoning || delta?.reasoning_content) return { kind: 'activity', doing: 'thinking', working: true };
      return undefined;
    },
    end: (exit) => (finish ? ending(finish) : failureOfEnd(exit)),
  };
}
