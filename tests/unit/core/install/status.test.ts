import { readFileSync } from 'node:fs';
import { installedCopies } from '@adv-review/core/workflows/install/status';
import { expect, test, vi } from 'vitest';
import { createWorld } from '../../../support/index.ts';

// Only a bundle can compare itself with its copy.
vi.mock('@adv-review/core/workflows/install/program', async (original) => ({
  ...(await original()),
  programState: () => 'stale',
}));

test('each copy is told as current, stale, edited, missing or unreadable, with a fix for all but the first', async () => {
  const world = await createWorld();
  await world.run(['install', 'codex', 'grok', 'pi']);
  await world.run(['install', 'pi', '--mcp']);
  await world.run(['install', 'codex', '--mcp']);
  const grokSkill = '~/.grok/skills/adversarial-review/SKILL.md';
  world.write({
    [grokSkill]: `${readFileSync(world.path(grokSkill))}More\n`,
    '~/.pi/agent/mcp.json': '{',
    '~/.claude/settings.json': '{}',
  });

  const copies = await installedCopies({ env: { ...world.env, ANTHROPIC_BEDROCK_BASE_URL: 'x' }, cwd: world.project });
  expect(copies.map(({ host, feature, state, fix }) => [host, feature, state, fix?.split(': ').at(-1)])).toEqual([
    ['all', 'program', 'stale', 'adv-review install'],
    ['codex', 'skill', 'current', undefined],
    ['codex', 'mcp', 'stale', 'adv-review install codex'],
    ['claude', 'skill', 'missing', 'adv-review install claude'],
    ['grok', 'skill', 'edited', 'adv-review install grok'],
    ['pi', 'skill', 'current', undefined],
    ['pi', 'mcp', 'unreadable', 'adv-review install pi'],
  ]);
});
