// Runs inside Pi, beside a call.json of `{ repository, schema }`. Pi's own MCP client would also start the user's
// servers, so this is a client for ours alone.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

/** Gives a function that sends one request and returns its result. */
function clientAt(path) {
  const socket = connect(path).on('error', () => {});
  const waiting = new Map();
  const gone = new Promise((resolve) => socket.on('close', resolve)).then(() => ({
    error: { message: 'The repository tools are gone.' },
  }));
  let sent = 0;
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', (line) => {
      const reply = JSON.parse(line);
      waiting.get(reply.id)?.(reply);
    });
  return async (method, params) => {
    const id = ++sent;
    socket.ref().write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    const { result, error } = await Promise.race([gone, new Promise((resolve) => waiting.set(id, resolve))]);
    waiting.delete(id);
    // An open socket would keep Pi from exiting.
    if (waiting.size === 0) socket.unref();
    if (error) throw new Error(error.message);
    return result;
  };
}

async function offerRepository(pi, { socket, prefix }) {
  const request = clientAt(socket);
  const clientInfo = { name: 'pi', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  const { tools } = await request('tools/list', {});
  for (const { name, description, inputSchema } of tools) {
    pi.registerTool({
      name: prefix + name,
      label: name,
      description,
      parameters: inputSchema,
      async execute(_id, input) {
        const { content, isError } = await request('tools/call', { name, arguments: input });
        if (isError) throw new Error(content[0].text);
        return { content, details: {} };
      },
    });
  }
}

function blankFor(schema) {
  const { type, properties = {}, enum: choices } = schema.anyOf?.[0] ?? schema;
  const [kind] = [type].flat();
  if (choices) return choices[0];
  if (kind !== 'object') return { string: '', array: [], boolean: false, null: null, number: 1, integer: 1 }[kind];
  return Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, blankFor(field)]));
}

function offerSubmit(pi, schema) {
  pi.registerTool({
    name: 'submit',
    label: 'submit',
    description: 'Give your final answer.',
    parameters: schema,
    // The answer is read from the model's own message, and leniently. Pi would send a near miss back, without limit.
    prepareArguments: () => blankFor(schema),
    execute: async () => ({ content: [{ type: 'text', text: 'Received.' }], details: {}, terminate: true }),
  });
}

/** Pi itself notes which model answered only for chat completions, and a gateway may have swapped in the author's. */
function noteAnsweringModel(pi) {
  let responseModel;
  pi.on('provider_stream_event', ({ data }) => {
    const named = data?.response?.model ?? data?.message?.model ?? data?.modelVersion ?? data?.response?.modelVersion;
    if (named && typeof named === 'string') responseModel = named;
  });
  pi.on('message_end', ({ message }) =>
    message.role === 'assistant' && responseModel ? { message: { ...message, responseModel } } : undefined,
  );
}

export default async function extend(pi) {
  const { repository, schema } = JSON.parse(readFileSync(new URL('call.json', import.meta.url), 'utf8'));
  // The runner sees for itself that the tools were never listed.
  if (repository) await offerRepository(pi, repository).catch(() => {});
  if (schema) offerSubmit(pi, schema);
  noteAnsweringModel(pi);
  // A summary of the material is not the material.
  pi.on('session_before_compact', () => ({ cancel: true }));
  // Pi refuses to start on a flag that nothing has registered, so it never runs without this file.
  pi.registerFlag('guarded', { type: 'boolean' });
}
