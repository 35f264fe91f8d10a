import { newId, TOKENS } from './turn.ts';
import type { Block, Json, Stream, Turn } from './types.ts';

const STOP_REASONS = { done: 'end_turn', call: 'tool_use', limit: 'max_tokens', refusal: 'refusal' };

export function messagesStream({ model, blocks, ending }: Turn): Stream {
  const usage = {
    input_tokens: TOKENS.input,
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: 0,
    output_tokens: TOKENS.output,
  };
  const events = [
    {
      type: 'message_start',
      message: { type: 'message', id: newId('msg'), role: 'assistant', model, usage, content: [] },
    },
    ...blocks.flatMap(blockEvents),
    { type: 'message_delta', usage, delta: { stop_reason: STOP_REASONS[ending] } },
    { type: 'message_stop' },
  ];
  const closing = events.splice(blocks.length > 0 ? -3 : -2);
  return { content: events, closing };
}

function blockEvents(block: Block, index: number): Json[] {
  const call = block.kind === 'call';
  return [
    {
      type: 'content_block_start',
      index,
      content_block: call
        ? { type: 'tool_use', id: block.id, name: block.name, input: {} }
        : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index,
      delta: call
        ? { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }
        : { type: 'text_delta', text: block.text },
    },
    { type: 'content_block_stop', index },
  ];
}
