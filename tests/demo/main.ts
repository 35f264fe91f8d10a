// The whole story with no account: the real adv-review, Codex and Claude Code, with scripts in the models' place.
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld, type ModelRequest, type Step } from '../support/index.ts';
import { AFTER, BEFORE, fixerStep, reviewerStep } from './story.ts';

const BLOCKED = 3;
const TERMINAL = ['TERM', 'COLORTERM', 'TERM_PROGRAM', 'COLUMNS', 'NO_COLOR', 'FORCE_COLOR', 'CI'];

if (process.platform === 'win32') {
  console.error('The demo needs Linux, macOS or WSL.');
  process.exit(1);
}

/** Slowly enough for a person to see the progress line. */
const paced = (step: (request: ModelRequest) => Step) => async (request: ModelRequest) => {
  if (process.stderr.isTTY) await sleep(700);
  return step(request);
};

const world = await createWorld({
  scripts: { codex: paced(reviewerStep), claude: paced(fixerStep) },
  env: {
    ...Object.fromEntries(TERMINAL.map((name) => [name, process.env[name]])),
    ADVERSARIAL_REVIEW_AUTHOR: 'claude',
  },
});
world.addSystemPrograms('bwrap');
world.commit(BEFORE, 'Refund an order');
world.write(AFTER);

async function show(story: string, ...args: string[]) {
  console.error(`\n# ${story}\n$ adv-review ${args.join(' ')}\n`);
  return (await world.start(args, { stdout: 'inherit', stderr: 'inherit' })).exitCode;
}

console.error(`DEMO: the models are scripted. adv-review, Codex, Claude Code and the test are real.
Nothing leaves this machine. In a scratch repository, Claude has just added partial refunds.`);
let found = await show('Codex reviews it, and shows its finding by a test.', 'prove');
if (found !== BLOCKED) found = await show('With no sandbox, the demo goes on without the test.', 'review');
const fixed = await show('Claude fixes a copy, and Codex reviews that edit.', 'fix', '--apply');
const checked = await show('No model is asked: the ledger knows.', 'check');
world.close();

console.error('\nThe scratch files are gone. For a real review, `npx adv-review doctor` says what to set up.');
process.exitCode = found === BLOCKED && fixed === 0 && checked === 0 ? 0 : 1;
