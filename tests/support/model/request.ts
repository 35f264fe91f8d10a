import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import { asChatRequest } from './gemini.ts';
import { ANSWER_CALL, findAnswerTool } from './turn.ts';
import type { Json, ModelRequest } from './types.ts';

export function apiAt(path: string): ModelRequest['api'] | undefined {
  if (path.endsWith('/chat/completions')) return 'chat';
  if (path.endsWith(':streamGenerateContent')) return 'gemini';
  return (['responses', 'messages'] as const).find((api) => path.endsWith(`/${api}`));
}

export function unpack(bytes: Buffer, headers: IncomingMessage['headers']): Buffer {
  if (headers['content-encoding'] === 'gzip') return zlib.gunzipSync(bytes);
  // Codex with a ChatGPT login. The tests' Node has zstd, though the product's types do not.
  return headers['content-encoding'] === 'zstd' ? (zlib as Json).zstdDecompressSync(bytes) : bytes;
}

export async function readRequest(incoming: IncomingMessage, api: ModelRequest['api'], path: string) {
  const { headers } = incoming;
  const bytes = unpack(await buffer(incoming), headers);

  const text: string[] = [];
  const sent = JSON.parse(bytes.toString(), (_key, value) => {
    if (typeof value === 'string') text.push(value);
    return value;
  });
  const body = api === 'gemini' ? { ...sent, ...asChatRequest(sent, path) } : sent;
  const history: Json[] =
    typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : (body.input ?? body.messages);
  const tools = [body, ...history].flatMap(toolsIn);
  const format = body.text?.format ?? body.output_config?.format ?? body.response_format?.json_schema;
  const grokHousekeeping =
    tools.some(({ name }) => name === 'session_title') || /^turn-summary/.test(`${headers['x-grok-conv-id']}`);

  return {
    api,
    model: body.model,
    prompt: history.flatMap((entry) => (entry.role === 'user' ? plainText(entry.content) : [])).join('\n'),
    text: text.join('\n'),
    toolResults: history.flatMap(resultsIn).map((result) => result.text),
    tools,
    schema: findAnswerTool(tools)?.parameters ?? format?.schema ?? schemaInWords(text),
    side: grokHousekeeping || answerWasAccepted(history),
    path,
    url: `${incoming.url}`,
    headers,
    body,
    bytes: bytes.length,
    at: Date.now(),
  } satisfies ModelRequest;
}

// How the `api` reviewer gives it where the endpoint is not to enforce it.
function schemaInWords(texts: string[]): Json {
  const [, json] = texts.join('\n').match(/^Answer with one JSON object that fits: (.*)/m) ?? [];
  return json && JSON.parse(json);
}

function plainText(content: Json): string {
  return Array.isArray(content) ? content.flatMap((part) => part.text ?? []).join('\n') : (content ?? '');
}

// Codex groups its tools in namespaces, and may list them in the history.
function toolsIn(holder: Json): ModelRequest['tools'] {
  return (holder.tools ?? []).flatMap((entry: Json) => {
    if (entry.tools) return toolsIn(entry).map((tool) => ({ ...tool, namespace: entry.name }));
    const tool = entry.function ?? entry.custom ?? entry;
    return { name: tool.name ?? tool.type, parameters: tool.input_schema ?? tool.parameters };
  });
}

function resultsIn(entry: Json): { id: string; text: string; failed?: boolean }[] {
  if (entry.role === 'tool') return [{ id: entry.tool_call_id, text: plainText(entry.content) }];
  if (/call_output$/.test(entry.type)) return [{ id: entry.call_id, text: plainText(entry.output) }];
  if (!Array.isArray(entry.content)) return [];
  return entry.content
    .filter((part: Json) => part.type === 'tool_result')
    .map((part: Json) => ({ id: part.tool_use_id, text: plainText(part.content), failed: part.is_error }));
}

// A CLI that takes its answer through a tool gives the model one more turn, which no script cares about.
function answerWasAccepted(history: Json[]): boolean {
  const latest = history.findLast((entry) => entry.role !== 'system');
  // A resumed conversation may carry its new prompt in the same message as that result.
  if (latest.role === 'user' && /\brcpt-/.test(plainText(latest.content))) return false;
  return resultsIn(latest).some(({ id, failed }) => id.startsWith(ANSWER_CALL) && !failed);
}
