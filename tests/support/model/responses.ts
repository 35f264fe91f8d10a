import { newId, TOKENS } from './turn.ts';
import type { Block, Json, Stream, Turn } from './types.ts';

export function responsesStream(turn: Turn): Stream {
  const items = turn.blocks.map((block) => ({ id: newId('item'), status: 'completed', ...itemOf(block) }));
  const started = { id: newId('resp'), object: 'response', created_at: 1, model: turn.model };
  const status = turn.ending === 'limit' ? 'incomplete' : 'completed';
  const finished = {
    ...started,
    status,
    output: items,
    incomplete_details: turn.ending === 'limit' ? { reason: 'max_output_tokens' } : undefined,
    usage: {
      input_tokens: TOKENS.input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: TOKENS.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: TOKENS.input + TOKENS.output,
    },
  };
  const events = [
    { type: 'created', response: { ...started, status: 'in_progress', output: [] } },
    ...items.flatMap((item, output_index) => itemEvents(item).map((event) => ({ ...event, output_index }))),
    { type: status, response: finished },
  ].map((event, sequence_number) => ({ ...event, type: `response.${event.type}`, sequence_number }));
  const closing = events.splice(items.length > 0 ? -2 : -1);
  return { content: events, closing };
}

function itemOf(block: Block): Json {
  if (block.kind === 'call') {
    const call = { call_id: block.id, name: block.name, namespace: block.namespace };
    return typeof block.input === 'string'
      ? { ...call, type: 'custom_tool_call', input: block.input }
      : { ...call, type: 'function_call', arguments: JSON.stringify(block.input) };
  }
  const part =
    block.kind === 'refusal'
      ? { type: 'refusal', refusal: block.text }
      : { type: 'output_text', text: block.text, annotations: block.annotations ?? [] };
  return { type: 'message', role: 'assistant', content: [part] };
}

function itemEvents(item: Json): Json[] {
  const added = (blank: Json) => ({ type: 'output_item.added', item: { ...item, ...blank } });
  const done = { type: 'output_item.done', item };
  if (item.type === 'custom_tool_call') return [done];
  if (item.type === 'function_call') {
    const delta = { type: 'function_call_arguments.delta', item_id: item.id, delta: item.arguments };
    return [added({ arguments: '' }), delta, done];
  }
  const [part] = item.content;
  const field = part.type === 'refusal' ? 'refusal' : 'text';
  const place = { item_id: item.id, content_index: 0 };
  return [
    added({ content: [] }),
    { type: 'content_part.added', ...place, part: { ...part, [field]: '' } },
    { type: `${part.type}.delta`, ...place, delta: part[field], logprobs: [] },
    done,
  ];
}
