import * as z from 'zod/mini';
import { count, lenient, text } from '../common/lenient.ts';
import type { Call, Ending, Reader, Source } from '../types.ts';
import { costFields, costOf, endingOf, isAnswerPart } from './completion.ts';
import { failureInStream } from './failures.ts';

const listOf = <Schema extends z.ZodMiniType>(item: Schema) => z.catch(z.array(item), []);
const Part = z.object({ type: text, text, refusal: text, annotations: listOf(z.object({ url: text, title: text })) });
const Fault = z.object({ code: text, message: text });
const Item = z.object({ type: z.string(), content: listOf(Part) });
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

function ending(response: z.output<typeof Response>, completed: boolean, call: Call): Ending {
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

export function responsesReader(call: Call): Reader['event'] {
  const items: z.output<typeof Item>[] = [];
  return (raw) => {
    const whole = Unstreamed.safeParse(raw).data;
    if (whole) return ending(whole, true, call);
    const event = Event.safeParse(raw).data;
    if (!event) return undefined;
    const { type, response, item } = event;
    if (type === 'error') return failed(event);
    if (type === 'response.failed') return failed(response?.error);
    if (item && type === 'response.output_item.done') items.push(item);
    const completed = type === 'response.completed';
    if (response && (completed || type === 'response.incomplete')) {
      // The last event should repeat the output, but some gateways leave it out.
      return ending({ ...response, output: response.output.length > 0 ? response.output : items }, completed, call);
    }
    const doing = ACTIVITIES.find(([pattern]) => pattern.test(type))?.[1];
    return doing ? { kind: 'activity', doing, working: true } : undefined;
  };
}
