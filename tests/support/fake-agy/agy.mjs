#!/usr/bin/env node
// Stands in for Antigravity's CLI, which cannot be installed, with the faults that its changelog and users describe.
// ~/.fake-agy.json gives the `url` of a chat-completions model, and can set the faults that index.ts lists.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

const LONGEST_MESSAGE = 192_000;
// A real build has about 60, and announces them all whatever the agent has.
const BUILT_IN_TOOLS = `ask_permission browser_subagent call_mcp_tool find_by_name finish grep_search invoke_subagent
  list_dir manage_task read_url_content replace_file_content run_command search_web view_file write_to_file`.split(
  /\s+/,
);
const SLUGS = [
  ...['high', 'medium', 'low'].map((effort) => `gemini-3.8-flash-${effort}`),
  ...['high', 'low'].map((effort) => `gemini-3.1-pro-${effort}`),
  'claude-sonnet-4-6',
  'claude-opus-4-6-thinking',
  'gpt-oss-120b-medium',
];
const VALUED = 'input-format output-format model effort agent json-schema print-timeout conversation'.split(' ');
const SWITCHES = ['disable-slash-commands', 'help', 'version'];
const STATUS_WORDS = { 401: 'Authentication expired. Please log back in.', 500: 'UNAVAILABLE (code 503)' };

const { url, loggedOut, ignoresAgents, echoesAgent } = JSON.parse(
  readFileSync(join(homedir(), '.fake-agy.json'), 'utf8'),
);
const options = Object.fromEntries([
  ...VALUED.map((name) => [name, { type: 'string' }]),
  ...SWITCHES.map((name) => [name, { type: 'boolean' }]),
]);
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const emit = (event, payload, more) => console.log(JSON.stringify({ event, ...more, [event]: payload }));

function fail(error) {
  console.error(`error: ${error}`);
  emit('result', { status: 'ERROR', error });
  process.exitCode = 3;
}

/** An agent that cannot be found is replaced by the default one, without a word. */
function loadAgent() {
  const file = join('.agents', 'agents', `${flags.agent}.md`);
  const [, header, system] = existsSync(file) ? readFileSync(file, 'utf8').split(/^---\n/m) : [];
  if (ignoresAgents || !header?.includes(`name: ${flags.agent}\n`)) {
    return { agent: echoesAgent ? flags.agent : undefined, tools: BUILT_IN_TOOLS, system: '' };
  }
  const listed = header.match(/^tools: \[(.*)\]/m)?.[1].match(/\w+/g) ?? [];
  return { agent: flags.agent, tools: [...listed, 'manage_task'], system };
}

/** An unknown id only draws a warning. */
function openConversation() {
  const folder = join(homedir(), '.gemini', 'antigravity-cli', 'conversations');
  mkdirSync(folder, { recursive: true });
  const known = existsSync(join(folder, `${flags.conversation}`));
  if (flags.conversation && !known) console.error(`warning: conversation "${flags.conversation}" not found`);
  const id = known ? flags.conversation : randomUUID();
  const file = join(folder, id);
  const history = known ? JSON.parse(readFileSync(file, 'utf8')) : [];
  return { id, history, save: (messages) => writeFileSync(file, JSON.stringify(messages)) };
}

async function askModel(messages, schema, names) {
  const tools = names.map((name) => ({ type: 'function', function: { name } }));
  const format = schema && { type: 'json_schema', json_schema: { schema } };
  const body = JSON.stringify({ model: flags.model, messages, tools, stream: true, response_format: format });
  const response = await fetch(`${url}/v1/chat/completions`, { method: 'POST', body });
  const reply = await response.text();
  if (!response.ok) throw new Error(STATUS_WORDS[response.status] ?? `${reply} (code ${response.status})`);
  const chunks = [...reply.matchAll(/^data: (\{.*)$/gm)].map(([, json]) => JSON.parse(json));
  const choices = chunks.flatMap((chunk) => chunk.choices);
  if (choices.some(({ delta }) => delta.refusal)) throw new Error('The response was blocked: PROHIBITED_CONTENT');
  return {
    content: choices.map(({ delta }) => delta.content ?? '').join(''),
    tool: choices.flatMap(({ delta }) => delta.tool_calls ?? [])[0]?.function.name,
    cutShort: choices.some((choice) => choice.finish_reason === 'length'),
  };
}

function structured(content) {
  try {
    return JSON.parse(content);
  } catch {
    return undefined;
  }
}

async function runTurn() {
  const whole = JSON.parse(await text(process.stdin)).message.content[0].text;
  const prompt = Buffer.from(whole).subarray(0, LONGEST_MESSAGE).toString();
  if (flags.model && !SLUGS.includes(flags.model)) return fail(`invalid model selection; choices: ${SLUGS}`);
  if (flags.effort) return fail(`invalid model selection: ${flags.model} conflicts with --effort`);

  const { agent, tools, system } = loadAgent();
  const { id, history, save } = openConversation();
  const init = {
    model: flags.model,
    cwd: process.cwd(),
    agent,
    tools: BUILT_IN_TOOLS,
    permission_mode: 'request-review',
  };
  emit('init', init, { conversation_id: id });
  emit('step_update', { step_index: 0, state: 'DONE', step_type: 'user_input' });

  const schema = flags['json-schema'] && JSON.parse(readFileSync(flags['json-schema'], 'utf8'));
  const messages = [...history, { role: 'user', content: prompt }];
  const { content, tool, cutShort } = await askModel([{ role: 'system', content: system }, ...messages], schema, tools);
  emit('step_update', { step_index: 1, state: 'DONE', step_type: 'agent_response', text_delta: content });
  save([...messages, { role: 'assistant', content }]);
  const used = tool ?? (schema && 'finish');
  const step = { step_index: 2, state: 'ACTIVE', step_type: 'tool', tool_name: used, tool_info: { name: used } };
  if (used) emit('step_update', step);
  if (used)
    emit('step_update', tool ? { ...step, state: 'ERROR' } : { step_index: 2, state: 'DONE', step_type: 'finish' });
  // A refused tool and an early end both report success, and exit 0.
  if (tool) return emit('result', { status: 'SUCCESS', response: '', denied_actions: [tool] });
  emit('result', {
    status: 'SUCCESS',
    response: content,
    structured_output: schema && structured(content),
    finished_reason: cutShort ? 'error' : undefined,
    usage: { input_tokens: 100, output_tokens: 20, thinking_tokens: 0, cache_read_tokens: 0, total_tokens: 120 },
  });
}

const launch = { args: process.argv.slice(2), env: process.env };
appendFileSync(join(homedir(), '.fake-agy.jsonl'), `${JSON.stringify(launch)}\n`);
if (flags.version) console.log('1.5.4');
else if (flags.help) console.error(Object.keys(options).reduce((help, name) => `${help}\n  --${name}`, 'Usage:'));
else if (loggedOut) fail(STATUS_WORDS[401]);
else if (positionals[0] === 'models') console.log(SLUGS.map((slug) => `${slug}\t${slug.toUpperCase()}`).join('\n'));
else await runTurn().catch((error) => fail(error.cause ? `UNAVAILABLE: ${error.cause.message}` : error.message));
