// Reads a reply of the Responses protocol.
import * as z from 'zod/mini';
import { count, lenient, text } from '../common/lenient.ts';
import type { Failure, Source } from '../types.ts';
import { type Completion, costFields, costOf, isAnswerPart, type ReplyReader } from './completion.ts';
import { failureInStream } from './failures.ts';

const listOf = <Schema extends z.ZodMiniType>(item: Schema) => z.catch(z.array(item), []);
const ResponsePart = z.object({
  type: text,
  text,
  refusal: text,
  annotations: listOf(z.object({ url: text, title: text })),
});
const Fault = z.object({ code: text, message: text });
// Loose, since the next request repeats it.
const Item = z.looseObject({ type: z.string(), name: text, arguments: text, call_id: text });
type Item = z.output<typeof Item>;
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

function failed({ code, message }: z.output<typeof Fault> = {}): Failure {
  return failureInStream([code, message].filter(Boolean).join(': ') || 'The provider failed.');
}

/** Nothing is stored, so reasoning can go back only in its encrypted form, and an id would refer to what is missing. */
function repeatable(output: Item[]): object[] {
  if (output.every((item) => item.type !== 'reasoning' || item.encrypted_content)) return output;
  return output.flatMap(({ id: _, ...item }) => (item.type === 'reasoning' ? [] : item));
}

function completionOf(response: z.output<typeof Response>, completed: boolean): Completion {
  const message = response.output.findLast((item) => item.type === 'message');
  const parts = listOf(ResponsePart).parse(message?.content).filter(isAnswerPart);
  const calls = response.output.filter((item) => item.type === 'function_call');
  const reason = response.incomplete_details?.reason ?? response.status ?? 'completed';
  const refused = reason === 'content_filter' || parts.some((part) => part.refusal);
  const done = completed && reason === 'completed';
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
  return {
    kind: 'completion',
    stop: refused ? 'refused' : stop,
    reason,
    text: answer,
    model: response.model,
    usage,
    sources,
    calls: calls.map(({ name = '', arguments: input }) => ({ name, input: input || '{}' })),
    messagesWith: (results) => [
      ...repeatable(response.output),
      ...calls.map(({ call_id }, index) => ({ type: 'function_call_output', call_id, output: results[index] })),
    ],
  };
}

export function responsesReader(): ReplyReader {
  const items: Item[] = [];
  return (raw) => {
    const whole = Unstreamed.safeParse(raw).data;
    if (whole) return completionOf(whole, true);
    const event = Event.safeParse(raw).data;
    if (!event) return undefined;
    const { type, response, item } = event;
    if (type === 'error') return failed(event);
    if (type === 'response.failed') return failed(response?.error);
    if (item && type === 'response.output_item.done') items.push(item);
    const completed = type === 'response.completed';
    if (response && (completed || type === 'response.incomplete')) {
      // The last event should repeat the output, but some gateways leave it out.
      return completionOf({ ...response, output: response.output.length > 0 ? response.output : items }, completed);
    }
    const doing = ACTIVITIES.find(([pattern]) => pattern.test(type))?.[1];
    return doing ? { kind: 'activity', doing, working: true } : undefined;
  };
}
