import { writeFileSync } from 'node:fs';
import { reviewers } from '@adv-review/adapters';
import { test } from 'vitest';
import { createWorld } from '../../support/index.ts';

/** A tool that tells its version, and answers anything else as the old ones do. */
async function diagnose({ name, command }, version, words) {
  const world = await createWorld({ env: { XAI_API_KEY: 'key' } });
  const script = `#!/bin/sh\n[ "$1" = --version ] && echo "${command} ${version}" && exit\necho "${words}" >&2\nexit 1\n`;
  writeFileSync(`${world.bin}/${command}`, script, { mode: 0o755 });
  const chain = { opencode: 'opencode:xai/grok-4.7' }[name] ?? name;
  const { json } = await world.run(['call-external', '--json', '--with', chain], { input: 'Plan: ship it.' });
  const [tool] = (await world.run(['doctor', '--json', '--with', chain])).json.tools;
  return { attempt: json.attempts[0], tool };
}

for (const reviewer of reviewers.filter(({ command }) => command)) {
  test.concurrent(`an old ${reviewer.label} is told as that, with the way to update it`, async ({ expect }) => {
    const { attempt, tool } = await diagnose(reviewer, '0.9.12', 'It failed.');
    const cause = `${reviewer.label} 0.9.12 is too old: a review needs ${reviewer.oldestVersion} or later`;
    expect(attempt).toMatchObject({ outcome: 'missing', message: expect.stringContaining(cause) });
    expect(attempt.fix).toContain(reviewer.fixes.update ?? reviewer.fixes.install);
    expect(tool).toMatchObject({ state: 'trouble', fixes: [`${cause}. ${attempt.fix}`] });
  });
}

test.concurrent.for([
  ["error: unexpected argument '--ephemeral' found", 'crashed', /codex update.*update adv-review/],
  ['The gpt-7 model requires a newer version of Codex.', 'missing', /codex update/],
  ['It failed.', 'crashed', /doctor --live/],
])('a newer Codex that says %j', async ([words, outcome, fix], { expect }) => {
  const { attempt } = await diagnose(
    reviewers.find(({ name }) => name === 'codex'),
    '0.1000.0',
    words,
  );
  expect(attempt).toMatchObject({ outcome, fix: expect.stringMatching(fix) });
});
