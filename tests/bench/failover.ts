import { rmSync } from 'node:fs';
import { createWorld } from '../support/index.ts';
import { cli, geometricMean, median, ms, table, timed, times } from './measure.ts';

const CAP_MS = 30_000;
const PROMPT = 'Review this plan: drop the table, then copy its rows.';
const ANSWER = { text: 'No-ship.' };
const error = (status, type, message) => ({ status, body: { type: 'error', error: { type, code: type, message } } });
const SPENT = error(429, 'insufficient_quota', 'You exceeded your current quota.');

/** `plain` is how a tool that simply waits would call each CLI. */
const TOOLS = {
  codex: { plain: ['exec', '--skip-git-repo-check', PROMPT], quota: SPENT },
  claude: { plain: ['-p', PROMPT], quota: error(400, 'invalid_request_error', 'Your credit balance is too low.') },
  grok: { plain: ['-p', PROMPT], quota: SPENT },
  pi: { plain: ['-p', '--model', 'deepseek/deepseek-v4-pro', PROMPT], quota: SPENT },
};
const FAULTS = ['401', '500', 'refused', 'quota'];

async function brokenWorld(tool, fault) {
  const next = tool === 'claude' ? 'codex' : 'claude';
  const script = fault === 'quota' ? TOOLS[tool].quota : { status: Number(fault) };
  const world = await createWorld({ scripts: { [tool]: script, [next]: ANSWER } });
  if (fault === 'refused') await world.models[tool].refuse();
  const review = (...chain) => timed(() => cli(world, ['call-external', ...chain], { input: PROMPT }));
  return { world, tool, fault, next, review };
}

async function waitItOut({ world, tool }) {
  const child = world.exec(tool, TOOLS[tool].plain);
  const cap = setTimeout(() => child.kill('SIGTERM'), CAP_MS);
  const waited = await timed(() => child);
  clearTimeout(cap);
  return Math.min(waited, CAP_MS);
}

async function medianOf(count, measure) {
  const values = [];
  while (values.length <= count) values.push(await measure());
  return median(values.slice(1));
}

export async function failover() {
  const cases = [];
  for (const tool of Object.keys(TOOLS)) for (const fault of FAULTS) cases.push(await brokenWorld(tool, fault));
  // The slow ones mostly sleep, so they overlap; each starts alone, so that a quick one is not slowed.
  const waits = [];
  for (const each of cases) {
    waits.push(waitItOut(each));
    await Promise.race([waits.at(-1), new Promise((resolve) => setTimeout(resolve, 1500))]);
  }
  const waited = await Promise.all(waits);

  for (const [index, each] of cases.entries()) {
    const { world, tool, next, review } = each;
    const theirs = waited[index] + (await medianOf(3, () => timed(() => world.exec(next, TOOLS[next].plain))));
    const ours = await medianOf(3, () => review('--with', `${tool},${next}`));
    Object.assign(each, { theirs, ours, ratio: theirs / ours });
  }
  const meanOf = (some) => times(geometricMean(some.map(({ ratio }) => ratio)));
  const cell = ({ ratio, ours, theirs }) =>
    `${times(ratio)} (${(ours / 1000).toFixed(2)} s, ${(theirs / 1000).toFixed(1)} s)`;
  const retrying = cases.filter((_, index) => waited[index] > 5000);
  table('A broken first provider: how much sooner the review is in hand (our time, the time when waiting)', [
    ['First reviewer', ...FAULTS, 'Geometric mean'],
    ...Object.entries(Object.groupBy(cases, ({ tool }) => tool)).map(([tool, own]) => [
      tool,
      ...own.map(cell),
      meanOf(own),
    ]),
  ]);
  const least = times(Math.min(...retrying.map(({ ratio }) => ratio)));
  console.log(
    `\nWhere the CLI would keep retrying (${retrying.length} cases): ${meanOf(retrying)} sooner, and ${least} at the least. The goal is 15×.`,
  );
  console.log(`All ${cases.length}: ${meanOf(cases)}.`);
  await runAfter(cases.find(({ tool, fault }) => tool === 'codex' && fault === '500'));
}

async function runAfter({ world, review }) {
  rmSync(world.path('~/.local/state/adversarial-review/health'), { recursive: true });
  await review();
  const before = world.models.codex.requests.length;
  const [after, healthy] = [[], []];
  while (after.length < 15) {
    after.push(await review());
    healthy.push(await review('--with', 'claude'));
  }
  const touched = world.models.codex.requests.length - before;
  const ratio = times(median(after) / median(healthy));
  console.log(
    `The run after that: ${ratio} a healthy run of ${ms(median(healthy))}, with ${touched} requests to the broken provider.`,
  );
}

export const plainCall = (tool) => TOOLS[tool].plain;
