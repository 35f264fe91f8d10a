import { TOKENS } from './turn.ts';
import type { Json, Stream, Turn } from './types.ts';

const FINISH_REASONS = { done: 'STOP', call: 'STOP', limit: 'MAX_TOKENS', refusal: 'SAFETY' };

export function geminiStream({ model, blocks, ending }: Turn): Stream {
  const chunk = (parts: Json[], finishReason?: string) => ({
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    modelVersion: model,
  });
  const parts = blocks.map((block) =>
    block.kind === 'call'
      ? { functionCall: { id: block.id, name: block.name, args: block.input } }
      : { text: block.text },
  );
  const usageMetadata = {
    promptTokenCount: TOKENS.input,
    candidatesTokenCount: TOKENS.output,
    totalTokenCount: TOKENS.input + TOKENS.output,
  };
  return { content: [chunk(parts)], closing: [{ ...chunk([], FINISH_REASONS[ending]), usageMetadata }] };
}

/** A request in the terms of chat completions. Gemini has the model, and whether to stream, in the path. */
export function asChatRequest({ contents, tools = [] }: Json, path: string): Json {
  const messageOf = (role: string, { text, functionResponse: result }: Json) =>
    result
      ? { role: 'tool', tool_call_id: `${result.id}`, content: Object.values(result.response).join('\n') }
      : { role, content: text };
  return {
    model: /models\/(.+):/.exec(path)?.[1],
    stream: true,
    messages: contents.flatMap(({ role, parts }: Json) => parts.map((part: Json) => messageOf(role, part))),
    tools: tools
      .flatMap((group: Json) => group.functionDeclarations ?? [])
      .map(({ name, parametersJsonSchema }: Json) => ({ name, parameters: parametersJsonSchema })),
  };
}
