// Follows references/tutorial.md in one shell, with the real Codex and a scripted model.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CHECKOUT, createWorld, reviewOf } from '../support/index.ts';

const FINDING = {
  title: 'total() throws on an empty cart',
  file: 'cart.js',
  line: 1,
  quote: 'prices.reduce((a, b) => a + b)',
  problem: 'reduce has no initial value, so an empty list throws a TypeError.',
  impact: 'Every new customer meets a crash.',
  recommendation: 'Start from 0.',
};
const BETWEEN = '=== next command';

function answer({ prompt }) {
  const id = /\{"id":"(\w+)","severity"/.exec(prompt)?.[1];
  const prior = [{ id, state: 'fixed', reason: 'The sum now starts from 0.' }];
  return {
    answer: id
      ? reviewOf(prompt, [], { prior, summary: 'An empty cart now totals 0.' })
      : reviewOf(prompt, [FINDING], { summary: 'total() fails for an empty cart.' }),
  };
}

/** Each command with the lines that the page shows below it. */
const steps = [...readFileSync(join(CHECKOUT, 'references/tutorial.md'), 'utf8').matchAll(/```console\n(.*?)```/gs)]
  .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
  .map((step) => step.split('\n'))
  .map(([command, ...lines]) => ({ command, lines: lines.filter((line) => line.trim() && line !== '...') }));

/** Ids, times, versions and counts of tokens differ from run to run. */
const steady = (text) =>
  text.replace(/\b[fr](?:[a-z0-9]{7}\b|[a-z0-9]{8}-\w{4})|[\d.]*\d\w*/g, '#').replace(/\s+/g, ' ');

/** `program` is the command that starts the adv-review under test. */
export async function followTutorial(program: string[]) {
  const world = await createWorld({ scripts: { codex: answer }, env: { COLUMNS: '100' } });
  world.addExecutable('adv-review', program);
  const onTerminal = (command) => command.replace(/^adv-review (review|check)$/, '$& --format text');
  const script = steps.map(({ command }) => `${onTerminal(command)} 2>&1\necho "${BETWEEN} $?"`).join('\n');
  const { stdout } = await world.exec('bash', ['-c', script]);

  const outcomes = [...stdout.matchAll(new RegExp(`(.*?)${BETWEEN} (\\d+)\\n`, 'gs'))];
  expect(outcomes).toHaveLength(steps.length);
  for (const [index, { command, lines }] of steps.entries()) {
    const [, output, exitCode] = outcomes[index];
    expect(Number(exitCode), `${command}\n${output}`).toBe(lines[0]?.startsWith('REVIEW_NEEDED') ? 3 : 0);
    for (const line of lines) expect(steady(output), `${command}\n${output}`).toContain(steady(line).trim());
  }
  expect(world.models.codex.calls, 'check and the push make no call').toHaveLength(2);
  expect(world.git('-C', world.path('~/shop.git'), 'show', 'main:cart.js')).toContain('a + b, 0');
}
