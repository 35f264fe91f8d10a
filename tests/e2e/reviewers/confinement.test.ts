import { readdirSync } from 'node:fs';
import { test } from 'vitest';
import { addLogin, MANAGED_POLICIES, skipWithout } from '../../support/index.ts';
import { REVIEWERS, reviewWithPryingModel, WITH_TOOLS, worldOf } from './confinement.ts';

test.for(Object.keys(REVIEWERS))('%s reads the repository, and nothing that is closed', async (name, { expect }) => {
  const setup = await worldOf(name);
  const seen = await reviewWithPryingModel(setup, expect);
  expect(seen).toMatchObject(WITH_TOOLS);
  expect(seen.results.join()).toContain("connect('[masked");
  expect(readdirSync(setup.world.tmp).filter((entry) => entry.startsWith('adv-review'))).toEqual([]);
});

test("a workspace's policy that replaces Codex's permissions opens nothing", async ({ expect, skip }) => {
  skipWithout('openssl', skip);
  const setup = await worldOf('codex');
  await addLogin(setup.world, 'codex', { policy: MANAGED_POLICIES.codex });
  expect(await reviewWithPryingModel(setup, expect)).toMatchObject(WITH_TOOLS);
});

test("an organisation's policy that voids Claude's rules leaves it the material", async ({ expect, skip }) => {
  skipWithout('openssl', skip);
  const setup = await worldOf('claude');
  await addLogin(setup.world, 'claude', { policy: MANAGED_POLICIES.claude });
  expect(await reviewWithPryingModel(setup, expect)).toMatchObject({
    attempt: { access: 'material', whyMaterial: expect.stringContaining("administrator's policy") },
    opened: [],
  });

  // Now that Claude has stored the policy, no call is spent on finding out.
  setup.model.requests.length = 0;
  const { json } = await setup.run('review', '--fresh');
  expect(json.attempts).toMatchObject([{ outcome: 'ok', access: 'material' }]);
  expect(setup.model.calls.flatMap(({ tools }) => tools).filter(({ name }) => name !== 'StructuredOutput')).toEqual([]);
});
