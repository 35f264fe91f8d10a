// Stands in for `codex`, to misbehave in ways that the real one cannot be made to, and to answer at once.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const [settings, ...args] = process.argv.slice(2);
const { behaviour, log, text, findings = [] } = JSON.parse(settings);

const line = (event) => `${JSON.stringify(event)}\n`;
const write = (output) => process.stdout.write(output);
const message = (text) => line({ type: 'item.completed', item: { id: 'item_0', type: 'agent_message', text } });
const START =
  line({ type: 'thread.started', thread_id: '019a0000-0000-7000-8000-000000000000' }) + line({ type: 'turn.started' });
const END = line({ type: 'turn.completed', usage: { input_tokens: 100, cached_input_tokens: 0, output_tokens: 20 } });

// Bounded, so that a test that dies cannot leave it behind for good.
const LINGER_SECONDS = 120;
const linger = () => sleep(LINGER_SECONDS * 1000);
const startGrandchild = () => spawn('sleep', [`${LINGER_SECONDS}`], { stdio: 'inherit' }).unref();

const BEHAVIOURS = {
  answer: (answer) => write(START + message(answer) + END),
  nothing() {},
  'start-only': () => write(START),
  'error-text': () => write('Error: something went wrong\n'),
  'cut-json': (answer) => write(START + message(answer).slice(0, -10)),
  async 'split-escapes'(answer) {
    const output = START + message(`\x1b[2J\x1b]0;title\x07\x1b[31m${answer}\x1b[0m`) + END;
    for (const chunk of output.split(/(?<=\\u00)|(?<=\[3)/)) {
      write(chunk);
      await sleep(10);
    }
  },
  hang() {
    startGrandchild();
    write(START);
    return linger();
  },
  'ignore-sigterm'() {
    process.on('SIGTERM', () => {});
    return BEHAVIOURS.hang();
  },
  'grandchild-holds-stdout'(answer) {
    startGrandchild();
    BEHAVIOURS.answer(answer);
  },
  'never-exits'(answer) {
    BEHAVIOURS.answer(answer);
    return linger();
  },
};

const efforts = ['low', 'medium', 'high', 'xhigh'].map((effort) => ({ effort }));
const PROBES = {
  '--version': 'codex-cli 0.177.4\n',
  models: line({
    models: [{ slug: 'gpt-fake', visibility: 'list', priority: 0, supported_reasoning_levels: efforts }],
  }),
};

/** As Codex does before its first request. The socket is the last argument of the server's command. */
async function listTools() {
  const path = args.find((arg) => arg.startsWith('mcp_servers.repo='))?.match(/,("[^"]+")\]/)[1];
  if (!path) return;
  const socket = connect(JSON.parse(path)).on('error', () => {});
  socket.write(line({ jsonrpc: '2.0', id: 1, method: 'tools/list' }));
  await once(createInterface({ input: socket }), 'line');
  socket.unref();
}

if (args.includes('exec') && !args.includes('--help')) {
  const prompt = readFileSync(0, 'utf8');
  appendFileSync(log, line({ args, prompt }));
  const receipts = [...new Set(prompt.match(/rcpt-[0-9a-f]{8}/g))];
  const review = { receipts, summary: 'Read in full.', revision: null, findings };
  await listTools();
  await BEHAVIOURS[behaviour](text ?? (receipts.length > 0 ? JSON.stringify(review) : 'Ship: nothing material.'));
} else {
  write(PROBES[args.find((arg) => Object.hasOwn(PROBES, arg))] ?? '');
}
