import { newId, TOKENS } from './turn.ts';
import type { Json, Stream, Turn } from './types.ts';

const FINISH_REASONS = { done: 'stop', call: 'tool_calls', limit: 'length', refusal: 'content_filter' };

export function chatStream({ model, blocks, ending }: Turn): Stream {
  const id = newId('chatcmpl');
  const chunk = (delta: Json, finish_reason: string | null = null) => ({
    object: 'chat.completion.chunk',
    id,
    created: 1,
    model,
    choices: [{ index: 0, delta, finish_reason }],
  });
  let calls = 0;
  const deltas = blocks.map((block) => {
    if (block.kind === 'text') return { content: block.text };
    if (block.kind === 'refusal') return { refusal: block.text };
    const named = { name: block.name, arguments: JSON.stringify(block.input) };
    return { tool_calls: [{ index: calls++, type: 'function', id: block.id, function: named }] };
  });
  const usage = {
    prompt_tokens: TOKENS.input,
    completion_tokens: TOKENS.output,
    total_tokens: TOKENS.input + TOKENS.output,
  };
  return {
    content: [{ role: 'assistant', content: '' }, ...deltas].map((delta) => chunk(delta)),
    closing: [{ ...chunk({}, FINISH_REASONS[ending]), usage }, '[DONE]'],
  };
}
