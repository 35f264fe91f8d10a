import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI } from '../../support/index.ts';
import { BUG, worldWithChange } from './clients.ts';

/** A host's model that starts a blind review, files a finding of its own, and stops. */
const reviewing = (use) => (request) => {
  const [started, merged] = request.toolResults;
  if (merged !== undefined) return { text: 'Done.' };
  if (started === undefined) return use('review', { blind: true });
  return use('cross_validate', {
    id: /\br[\da-z]{8,9}-[\da-f]{4}\b/.exec(started)?.[0],
    findings: [{ ...BUG, severity: 'P0' }],
  });
};

async function expectMerged(world, host, vendor) {
  expect(world.models[host].calls.at(-1).toolResults.at(-1)).toContain('DO_NOT_MERGE');
  const { json } = await world.run(['result', '--json']);
  expect(json).toMatchObject({ host, author: [vendor], independent: true, findings: [{ origin: 'cross-validated' }] });
}

test('Codex, in its default sandbox, completes a blind review without an approval', async () => {
  const codex = reviewing((name, args) => ({
    tool: 'exec',
    input: `text(await tools.mcp__adv_review__${name}(${JSON.stringify(args)}));`,
  }));
  const { world } = await worldWithChange(undefined, {
    scripts: { codex },
    env: { ADVERSARIAL_REVIEW_HOST: undefined },
  });
  // Codex gives a server few of its own variables.
  const passed = Object.keys(world.env).filter((name) => /^ADVERSARIAL|_PROXY$/.test(name));
  const server = `[mcp_servers.adv-review]\ncommand = "node"\nargs = ${JSON.stringify([CLI, 'mcp'])}\nenv_vars = ${JSON.stringify(passed)}\nrequired = true\n`;
  world.write({ '~/.codex/config.toml': readFileSync(world.path('~/.codex/config.toml'), 'utf8') + server });

  expect(await world.exec('codex', ['exec', 'Review my change'])).toMatchObject({ exitCode: 0 });
  await expectMerged(world, 'codex', 'openai');
  expect(await world.leftovers()).toEqual([]);
});

test('Claude Code completes a blind review', async () => {
  const claude = reviewing((name, input) => ({ tool: `mcp__adv-review__${name}`, input }));
  const { world } = await worldWithChange(undefined, {
    scripts: { claude },
    env: { ADVERSARIAL_REVIEW_HOST: undefined },
  });
  const config = JSON.stringify({ mcpServers: { 'adv-review': { command: 'node', args: [CLI, 'mcp'] } } });

  const args = ['-p', 'Review my change', '--mcp-config', config, '--allowedTools', 'mcp__adv-review'];
  expect(await world.exec('claude', args)).toMatchObject({ exitCode: 0 });
  await expectMerged(world, 'claude', 'anthropic');
  expect(await world.leftovers()).toEqual([]);
});
