import * as z from 'zod/mini';
import { clampEffort } from '../common/effort.ts';
import { failure } from '../common/failures.ts';
import { parseJson } from '../common/json.ts';
import type { Call, Failure, HttpInvocation, Invocation, Machine } from '../types.ts';
import { grokEfforts, SEARCH_TOOLS } from '../xai/servers.ts';
import { type Endpoint, endpointOf, SET_UP } from './endpoint.ts';
import { failureOfEvent, failureOfStatus, rejectsTools } from './failures.ts';

/** What a request can do without, the least missed first, and how endpoints name each when they reject it. */
const NAMES = {
  usage: /stream_?options|include_usage/i,
  store: /\bstore\b/i,
  citations: /no_inline_citations|["'`]include\b/i,
  thoughts: /encrypted.content|["'`]include\b/i,
  choice: /tool.?choice/i,
  schema: /response.?format|schema|text\.format|structured.output|grammar|json mode|["'`]text["'`]/i,
  effort: /reasoning|thinking|effort/i,
  system: /system.{0,3}(role|message|prompt|instruction)|developer instruction|["'`]system["'`]|roles must alternate/i,
  stream: /\bstream(ing)?\b/i,
};
export type Option = keyof typeof NAMES;
const OPTIONS = Object.keys(NAMES) as Option[];

const UNSUPPORTED = /unsupported|n[o']t (support|allowed|permitted)|unknown (field|param|name)|unrecognized/i;

/** Which of the options to leave out after this reply, if that may help. One goes at a time, so that few are lost. */
function rejectedOption(status: number, reply: string, options: readonly Option[], chat: boolean, hasTools: boolean) {
  const fault = status < 300 ? failureOfEvent(parseJson(reply, z.unknown())) : failureOfStatus(status, reply);
  if (!fault || fault.tooLarge) return undefined;
  // llama.cpp and some gateways report a bad parameter as their own failure.
  const isBadRequest = status === 400 || status === 422 || UNSUPPORTED.test(reply);
  const named = options.find((option) => NAMES[option].test(reply));
  // Giving up the effort for the tools' sake would cost the review more than the tools bring it.
  if (hasTools && rejectsTools(reply) && named !== 'choice' && named !== 'schema') return undefined;
  if (named && (isBadRequest || (status < 300 && fault.outcome === 'invalid'))) return named;
  if (!isBadRequest || fault.outcome !== 'invalid') return undefined;
  // No name, so we guess. Without `store` the Responses API keeps the request, which is too much to risk on a guess.
  return options.find((option) => !['system', 'stream'].includes(option) && (chat || option !== 'store'));
}

// Local servers (Ollama, llama.cpp, vLLM) enforce a schema too. Elsewhere, `json_schema` can be a reason for a 400.
const TAKES_SCHEMA = /^(api\.x\.ai|api\.openai\.com|openrouter\.ai|localhost|127\.0\.0\.1|\[::1\])$/;
// These can call a tool under a schema. The others hold every reply to it, so that none can be a call.
const TAKES_SCHEMA_WITH_TOOLS = /^(api\.x\.ai|api\.openai\.com)$/;
// These keep a request for 30 days unless told not to, so they never get one without `store: false`.
const KEEPS_REQUESTS = /(^|\.)(api\.x\.ai|api\.openai\.com)$/;
// Their free tiers count a rejected request, and would answer the next with 429.
const REJECTS_STORE = /(\.mistral\.ai|^generativelanguage\.googleapis\.com)$/;
const OPENAI_REASONER = /\b(gpt-([5-9]|oss)|o[34]\b)(?!.*chat)/;

/** Many endpoints answer an effort that they do not know with a 400, so unasked it goes only where it is known. */
function effortFor({ model, effort }: Call, { hostname }: Endpoint, { settings }: Machine): string | undefined {
  const id = model.id ?? '';
  const ofGrok = grokEfforts(id);
  if (ofGrok) return clampEffort(effort, ofGrok);
  if (!settings.effort && hostname !== 'openrouter.ai' && !OPENAI_REASONER.test(id)) return undefined;
  return effort === 'off' ? 'none' : clampEffort(effort, ['minimal', 'low', 'medium', 'high', 'xhigh', 'max']);
}

/** What a request may do without, as far as this call and endpoint give reason to send it. */
function optionsFor(call: Call, endpoint: Endpoint, chat: boolean, effort: string | undefined): Option[] {
  const wanted: Record<Option, unknown> = {
    usage: chat,
    store: !REJECTS_STORE.test(endpoint.hostname),
    // xAI writes links into the text, where they would break JSON.
    citations: call.search && call.schema && call.model.vendor === 'xai',
    // Nothing is stored, so its reasoning must travel with each request.
    thoughts: call.repository && !chat,
    choice: call.repository,
    schema:
      call.schema && (!chat || (call.repository ? TAKES_SCHEMA_WITH_TOOLS : TAKES_SCHEMA).test(endpoint.hostname)),
    effort,
    system: true,
    stream: true,
  };
  return OPTIONS.filter((option) => wanted[option]);
}

function messagesOf({ system, prompt, schema }: Call, options: readonly Option[]) {
  const inWords = schema && !options.includes('schema');
  const instructions = inWords ? `${system}\nAnswer with one JSON object that fits: ${JSON.stringify(schema)}` : system;
  if (!options.includes('system')) return [{ role: 'user', content: `${instructions}\n\n${prompt}` }];
  return [
    { role: 'system', content: instructions },
    { role: 'user', content: prompt },
  ];
}

/** How one request of a call is put. */
interface Form {
  options: readonly Option[];
  effort: string | undefined;
  /** What has been said since the prompt. */
  history: readonly object[];
}

const ANSWER_NOW = { role: 'user', content: 'The tools are used up. Give your answer now, from what you have seen.' };

function chatBody(call: Call, { options, effort, history }: Form, { hostname }: Endpoint) {
  const format = { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema: call.schema } };
  return {
    messages: [...messagesOf(call, options), ...history],
    ...(call.repository && { tools: call.repository.tools.map((tool) => ({ type: 'function', function: tool })) }),
    ...(options.includes('usage') && options.includes('stream') && { stream_options: { include_usage: true } }),
    ...(options.includes('effort') && { reasoning_effort: effort }),
    ...(options.includes('schema') && { response_format: format }),
    // OpenRouter would otherwise cut the middle out of a prompt that is too long for a small model.
    ...(hostname === 'openrouter.ai' && { transforms: [] }),
  };
}

function responsesBody(call: Call, { options, effort, history }: Form) {
  const format = { type: 'json_schema', name: 'answer', strict: true, schema: call.schema };
  return {
    input: [...messagesOf(call, options), ...history],
    // A strict tool could have no optional field.
    tools: call.repository?.tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
    ...(options.includes('effort') && { reasoning: { effort } }),
    ...(options.includes('schema') && { text: { format } }),
    ...(call.search && { tools: SEARCH_TOOLS[call.search].map((type) => ({ type })) }),
    ...(options.includes('citations') && { include: ['no_inline_citations'] }),
    ...(options.includes('thoughts') && { include: ['reasoning.encrypted_content'] }),
  };
}

export function invoke(call: Call, machine: Machine): Invocation | Failure {
  const endpoint = endpointOf(machine);
  if (endpoint.kind === 'failure') return endpoint;
  if (!call.model.id) return failure('model', 'No model is named for it.', { fix: SET_UP });
  const { baseUrl, hostname, apiKey, headers } = endpoint;
  const chat = endpoint.protocol === 'chat' && !call.search;
  const effort = effortFor(call, endpoint, machine);

  const requestWith = (options: readonly Option[], history: readonly object[], isLast = false): HttpInvocation => ({
    kind: 'http',
    baseUrl,
    apiKey,
    headers,
    path: chat ? '/chat/completions' : '/responses',
    body: {
      model: call.model.id,
      ...(chat
        ? chatBody(call, { options, effort, history }, endpoint)
        : responsesBody(call, { options, effort, history })),
      ...(isLast && options.includes('choice') && { tool_choice: 'none' }),
      ...(options.includes('stream') && { stream: true }),
      ...(options.includes('store') && { store: false }),
    },
    afterRejection(status, reply) {
      const isSpare = (option: Option) =>
        option === 'choice' ? isLast : option !== 'store' || !KEEPS_REQUESTS.test(hostname);
      const rejected = rejectedOption(status, reply, options.filter(isSpare), chat, Boolean(call.repository));
      const plainer = options.filter((option) => option !== rejected);
      return rejected && requestWith(plainer, history, isLast);
    },
    continuedWith: (messages, endsHere) =>
      requestWith(options, [...history, ...messages, ...(endsHere ? [ANSWER_NOW] : [])], endsHere),
  });
  return requestWith(optionsFor(call, endpoint, chat, effort), []);
}
