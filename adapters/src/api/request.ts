import { clampEffort } from '../common/effort.ts';
import { failure } from '../common/failures.ts';
import type { Call, Failure, Invocation, Machine } from '../types.ts';
import { grokEfforts } from '../xai/efforts.ts';
import { SEARCH_TOOLS } from '../xai/search.ts';
import { type Endpoint, endpointOf } from './endpoint.ts';
import { reviewer } from './reviewer.ts';

// Local servers (Ollama, llama.cpp, vLLM) enforce a schema too. Elsewhere, `json_schema` can be a reason for a 400.
const TAKES_SCHEMA = /^(api\.x\.ai|api\.openai\.com|openrouter\.ai|localhost|127\.0\.0\.1|\[::1\])$/;
const OPENAI_REASONER = /\b(gpt-([5-9]|oss)|o[34]\b)(?!.*chat)/;

/** Many endpoints answer an effort that they do not know with a 400, so unasked it goes only where it is known. */
function effortFor({ model, effort }: Call, { hostname }: Endpoint, { settings }: Machine): string | undefined {
  const id = model.id ?? '';
  const ofGrok = grokEfforts(id);
  if (ofGrok) return clampEffort(effort, ofGrok);
  if (!settings.effort && hostname !== 'openrouter.ai' && !OPENAI_REASONER.test(id)) return undefined;
  return effort === 'off' ? 'none' : clampEffort(effort, ['minimal', 'low', 'medium', 'high', 'xhigh', 'max']);
}

function messagesOf(system: string, prompt: string) {
  return [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ];
}

function chatBody({ system, prompt, schema }: Call, { hostname }: Endpoint, effort: string | undefined) {
  const native = schema && TAKES_SCHEMA.test(hostname);
  const inWords = schema && !native ? `\nAnswer with one JSON object that fits: ${JSON.stringify(schema)}` : '';
  return {
    messages: messagesOf(system + inWords, prompt),
    stream_options: { include_usage: true },
    ...(effort && { reasoning_effort: effort }),
    ...(native && { response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } } }),
    // OpenRouter would otherwise cut the middle out of a prompt that is too long for a small model.
    ...(hostname === 'openrouter.ai' && { transforms: [] }),
  };
}

function responsesBody({ system, prompt, schema, search, model }: Call, effort: string | undefined) {
  return {
    input: messagesOf(system, prompt),
    ...(effort && { reasoning: { effort } }),
    ...(schema && { text: { format: { type: 'json_schema', name: 'answer', strict: true, schema } } }),
    ...(search && { tools: SEARCH_TOOLS[search].map((type) => ({ type })) }),
    // xAI writes links into the text, where they would break JSON.
    ...(search && schema && model.vendor === 'xai' && { include: ['no_inline_citations'] }),
  };
}

export function invoke(call: Call, machine: Machine): Invocation | Failure {
  const endpoint = endpointOf(machine);
  if (endpoint.kind === 'failure') return endpoint;
  if (!call.model.id) return failure('model', 'No model is named for it.', { fix: reviewer.fixes.install });
  const protocol = machine.settings.protocol ?? (endpoint.hostname === 'api.x.ai' ? 'responses' : 'chat');
  const chat = protocol === 'chat' && !call.search;
  const effort = effortFor(call, endpoint, machine);
  return {
    kind: 'http',
    baseUrl: endpoint.baseUrl,
    apiKey: endpoint.apiKey,
    path: chat ? '/chat/completions' : '/responses',
    body: {
      model: call.model.id,
      ...(chat ? chatBody(call, endpoint, effort) : responsesBody(call, effort)),
      stream: true,
      // xAI keeps a request for 30 days unless told not to.
      store: false,
    },
  };
}
