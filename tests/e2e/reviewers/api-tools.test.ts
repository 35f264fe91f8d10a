import { expect, test } from 'vitest';
import { addApi, createWorld, inTurn, reviewer } from '../../support/index.ts';
import { quickWorld } from '../quick-world.ts';
import { direct, reading, TOOLS } from './direct.ts';

async function withEndpoint(script, protocol = 'chat') {
  const world = await createWorld();
  const model = await addApi(world, script, 'kimi-k3', protocol);
  return { model, call: (more = {}) => direct(world, 'api').call({ tools: TOOLS, ...more }) };
}
const DONE = { text: 'Done.' };
const saying = (message, status = 400) => ({ status, body: { error: { message } } });
const deltas = (...list) => ({ events: [...list.map((delta) => ({ choices: [{ delta }] })), '[DONE]'] });

test.each(['chat', 'responses'])(
  'over %s, the last request forces an answer, and the usage adds up',
  async (protocol) => {
    const { model, call } = await withEndpoint(
      ({ body }) => (body.tool_choice === 'none' ? DONE : reading('a')),
      protocol,
    );
    expect(await call()).toMatchObject({ text: 'Done.', usage: { inputTokens: 4000, outputTokens: 800 } });
    expect(model.calls.at(-1).toolResults).toEqual(Array(39).fill('the file a'));

    model.script = Array(1000).fill(reading('a'));
    expect(await call()).toMatchObject({ outcome: 'no-tools', message: expect.stringContaining('told to answer') });
    expect(model.calls).toHaveLength(42);
    expect(model.calls.at(-1).toolResults.at(-1)).toContain('give your answer now');
  },
);

test("calls are put together however they are streamed, and go back with the model's reasoning", async () => {
  const whole = (id, path, more = {}) => ({ id, function: { name: 'read', arguments: `{"path":"${path}"}` }, ...more });
  const signed = { extra_content: { google: { thought_signature: 'signature' } } };
  const thought = (text, more = {}) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, text, ...more }] });
  const piece = (index, more, name) => ({
    tool_calls: [{ index, ...(name && { id: `id${index}` }), function: { name, arguments: more } }],
  });
  const streams = [
    [deltas(piece(0, '{"pa', 'read'), piece(1, '', 'read'), piece(1, '{"path":"b"}'), piece(0, 'th":"a"}')), {}],
    [
      deltas({ tool_calls: [whole('1', 'a', signed)] }, { tool_calls: [whole('2', 'b')] }),
      { tool_calls: [signed, {}] },
    ],
    [
      deltas({ tool_calls: ['a', 'b'].map((path) => ({ index: 0, function: { name: 'read', arguments: { path } } })) }),
      {},
    ],
    [
      deltas(
        { reasoning_content: 'Lo', ...thought('Lo') },
        { reasoning_content: 'ok', ...thought('ok', { signature: 's' }) },
        { tool_calls: [whole('1', 'a'), whole('2', 'b')] },
      ),
      { reasoning_content: 'Look', reasoning_details: [{ text: 'Look', signature: 's' }] },
    ],
  ];
  const { model, call } = await withEndpoint(DONE);
  for (const [stream, repeated] of streams) {
    model.script = inTurn(stream, DONE);
    expect(await call()).toMatchObject(DONE);
    const [, , said, ...results] = model.calls.at(-1).body.messages;
    expect(said).toMatchObject(repeated);
    expect(results.map(({ content }) => content)).toEqual(['the file a', 'the file b']);
    expect(new Set(results.map((result) => result.tool_call_id))).toEqual(new Set(said.tool_calls.map(({ id }) => id)));
    expect(results[0].tool_call_id).not.toBe(results[1].tool_call_id);
  }
});

test('over responses, reasoning goes back encrypted or not at all, since nothing is stored', async () => {
  const asked = { type: 'function_call', id: 'fc', call_id: 'call', name: 'read', arguments: '{"path":"a"}' };
  const { model, call } = await withEndpoint(DONE, 'responses');
  const repeatedAfter = async (reasoning) => {
    model.script = inTurn({ events: [{ type: 'response.completed', response: { output: [reasoning, asked] } }] }, DONE);
    await call();
    return model.calls.at(-1).body.input.slice(2, -1);
  };
  const reasoning = { type: 'reasoning', id: 'rs', summary: [] };
  const encrypted = { ...reasoning, encrypted_content: 'sealed' };
  expect(await repeatedAfter(encrypted)).toEqual([encrypted, asked]);
  expect(await repeatedAfter(reasoning)).toEqual([{ ...asked, id: undefined }]);
  expect(model.calls[0].body).toMatchObject({ store: false, include: ['reasoning.encrypted_content'] });
});

test('a passing fault in a later request costs nothing that was read, and a lasting one keeps the usage', async () => {
  const { model, call } = await withEndpoint(inTurn(reading('a'), { status: 429 }, DONE));
  expect(await call()).toMatchObject(DONE);
  expect(model.calls[2].body).toEqual(model.calls[1].body);
  model.script = inTurn(reading('a'), { status: 401 });
  expect(await call()).toMatchObject({ outcome: 'auth', usage: { inputTokens: 100 } });
});

test('each way in which an endpoint turns tools down is told as that', async () => {
  const { model, call } = await withEndpoint(DONE);
  const refusals = [
    saying('registry.ollama.ai/library/gemma3:27b does not support tools'),
    saying('No endpoints found that support tool use.', 404),
    saying('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
    saying('tools param requires --jinja flag', 500),
    { events: [{ error: { code: 400, message: 'Function calling is not enabled for this model' } }] },
    saying('Bad Request'),
    inTurn(reading('a'), saying('The maximum context length is 16384 tokens.')),
  ];
  for (const script of refusals) {
    model.script = script;
    expect(await call(), JSON.stringify(script)).toMatchObject({ outcome: 'no-tools' });
  }
  model.script = saying('The maximum context length is 16384 tokens.');
  expect(await call()).toMatchObject({ outcome: 'invalid', tooLarge: true });
});

test('such an endpoint reviews the material, the report says why, and it is given no task that edits', async () => {
  const script = (request) =>
    request.tools.length > 0 ? saying('gemma3 does not support tools') : reviewer()(request);
  const { world, model } = await quickWorld(script, { env: { ADVERSARIAL_REVIEW_ALLOW_WRITE: '1' } });
  const { json } = await world.run(['review', '--json']);
  expect(json).toMatchObject({ verdict: 'SHIP', attempts: [{ outcome: 'ok', access: 'material' }] });
  expect(model.calls[1].prompt).toContain('You have no tools');
  expect((await world.run(['result'])).stdout).toMatch(/had the material alone.*does not support tools/);

  const task = await world.run(['ask', 'Edit.', '--write', '--with', 'api', '--json']);
  expect(task.json).toMatchObject({ status: 'degraded', attempts: [{ outcome: 'no-tools', access: 'material' }] });
});

test('progress and the report tell what was read', async () => {
  const { world } = await quickWorld(inTurn(reading('README.md'), reviewer()));
  const { stdout, stderr } = await world.run(['review']);
  expect(stdout).toContain('), opened 1 file');
  expect(stderr).toContain('reading README.md');
});

test('an endpoint that drops the tools gets the code around the change, and is not said to have had them', async () => {
  const { world, model, answerWith } = await quickWorld();
  const lines = Array.from({ length: 40 }, (_, n) => `step${n}();\n`).join('');
  world.commit({ 'a.js': lines });
  world.write({ 'a.js': `${lines}more();\n` });
  const attempts = async () => (await world.run(['review', '--uncommitted', '--fresh', '--json'])).json.attempts;
  expect(await attempts()).toMatchObject([{ access: 'material', whyMaterial: expect.stringContaining('called none') }]);
  expect(model.calls[0].prompt).toContain('step0();');

  const stumbles = [
    reviewer([], { completed: false, summary: 'I was promised tools, and have none.' }),
    () => ({ text: 'Let me look.\n<tool_call>\n{"name": "read", "arguments": {"path": "a.js"}}\n</tool_call>' }),
  ];
  for (const stumble of stumbles) {
    answerWith((request) => (request.tools.length > 0 ? stumble : reviewer())(request));
    expect(await attempts()).toMatchObject([{ outcome: 'ok', access: 'material' }]);
  }
});
