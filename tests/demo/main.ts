// A whole review with no account: the real adv-review and the real Codex CLI, with a script in the model's place.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld, reviewer } from '../support/index.ts';
import { FINDINGS, SUMMARY } from './findings.ts';

const FINDINGS_BLOCK = 3;
const TERMINAL = ['TERM', 'COLORTERM', 'TERM_PROGRAM', 'COLUMNS', 'NO_COLOR', 'FORCE_COLOR', 'CI'];

if (process.platform === 'win32') {
  console.error('The demo needs Linux, macOS or WSL.');
  process.exit(1);
}

const version = (folder: string) => ({ 'refunds.py': readFileSync(new URL(`${folder}/refunds.py`, import.meta.url)) });

const world = await createWorld({
  tools: ['codex'],
  async script(request) {
    // Long enough for a person to see the progress line.
    if (process.stderr.isTTY) await sleep(1500);
    return request.toolResults.length === 0
      ? { repo: 'read', input: { path: 'refunds.py' } }
      : reviewer(FINDINGS, { summary: SUMMARY })(request);
  },
  env: Object.fromEntries(TERMINAL.map((name) => [name, process.env[name]])),
});
world.commit(version('before'), 'Refund an order');
world.write(version('after'));

const args = ['review', '--author', 'claude', ...process.argv.slice(2)];
console.error(`DEMO: the model is scripted, and its findings were written in advance.
adv-review and the Codex CLI are real. Nothing leaves this machine.
A scratch repository holds a change that adds partial refunds to refunds.py.

$ adv-review ${args.join(' ')}
`);
const { exitCode = 1 } = await world.start(args, { stdout: 'inherit', stderr: 'inherit' });
world.close();

console.error(`
Exit code ${exitCode}. That was a scripted model, and the scratch files are gone.
For a real review, run \`npx adv-review doctor\` to see what to set up.`);
process.exitCode = exitCode === FINDINGS_BLOCK ? 0 : exitCode;
