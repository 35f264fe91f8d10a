import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  commandFor,
  commandsIn,
  findingIds,
  HOST_FINDINGS,
  hostWorld,
  PARTNER_FINDINGS,
} from '../../e2e/hosts/scripted-host.ts';
import { CHECKOUT, reviewer } from '../../support/index.ts';

test('the skill approves the commands that --allow does, and no other', () => {
  const skill = readFileSync(`${CHECKOUT}/skills/adversarial-review/SKILL.md`, 'utf8');
  const approved = new Set(skill.match(/(?<=Bash\(adv-review )[^ )]+/g));
  expect([...approved]).toEqual(['review', 'check', 'findings', 'cross-validate', 'status', 'result']);
});

test('every command that the installed skill shows does its job, with no adv-review and no Node on the PATH', async () => {
  const claude = (request) => (request.schema ? reviewer(PARTNER_FINDINGS)(request) : { text: 'Use a queue.' });
  const world = await hostWorld({ claude }, { env: { ADVERSARIAL_REVIEW_HOST: 'codex' } });
  await world.run(['install', 'codex']);
  world.write({ [`${world.bin}/node`]: null });
  const skill = readFileSync(world.path('~/.codex/skills/adversarial-review/SKILL.md'), 'utf8');
  const values = {
    TARGET: "--base 'main' --focus 'the total' --author codex",
    JSON: HOST_FINDINGS,
    TEXT: 'Is it safe?',
  };
  const untried = new Set(commandsIn(skill));
  async function run(part, exitCode, more = {}) {
    untried.delete(commandsIn(skill).find((command) => command.includes(part)));
    const result = await world.exec('bash', ['-c', commandFor(skill, part, Object.assign(values, more))]);
    expect(result.exitCode, `${part}: ${result.stderr}`).toBe(exitCode);
    return result.stdout;
  }

  const [, RUN, FILE] = /cross-validate (\S+) (\S+)/.exec(await run('--blind', 0));
  writeFileSync(FILE, HOST_FINDINGS);
  const report = await run('RUN FILE', 3, { RUN, FILE });
  expect(await run('--findings', 3)).toContain('[cross-validated]');
  const [A, B] = findingIds(report);
  expect(await run('--distinct', 3, { A, B })).not.toContain('[cross-validated]');
  expect(await run('--same', 3)).toContain('[cross-validated]');
  expect(await run(' dismiss ', 0, { FINDING: A })).toContain(A);

  world.write({ 'cart.js': 'const total = price * count;\n' });
  const [, next] = /Run:\*\* `(\S+)`/.exec(await run('--followup', 0));
  expect(await run(' result ', 3, { RUN: next })).toContain('dismissed');
  world.addSystemPrograms('bwrap');
  const proving = await world.exec('bash', ['-c', commandFor(skill, ' prove ', values)]);
  untried.delete(commandsIn(skill).find((command) => command.includes(' prove ')));
  expect(proving.stdout + proving.stderr).toMatch(/RUNNING|cannot be run safely here/);
  await world.run(['result', '--wait', '1m']);
  expect(await run(' check ', 3)).toContain('REVIEW_NEEDED');
  expect(await run(' ask ', 0)).toContain('Use a queue.');
  expect([...untried]).toEqual([]);

  const [, allow] = /`([^`]+ --allow)`/.exec(skill);
  expect((await world.exec('bash', ['-c', allow])).stdout).toContain('adv-review.rules');
});
