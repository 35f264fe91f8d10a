import { expect, test } from 'vitest';
import { HOST_FINDINGS, hostWorld, lastRun, partner, playing, reviewed, TAGS } from '../../e2e/hosts/scripted-host.ts';

function* call(tool, input) {
  const code = `const { content } = await tools.mcp__adv_review__${tool}(${JSON.stringify(input)}); text(content[0].text);`;
  return yield { tool: 'exec', input: code };
}

test("after install --mcp, headless Codex reviews from its read-only sandbox through the user's gateway, but may not ask", async () => {
  const codex = playing(function* () {
    const brief = yield* call('review', { cwd: world.project, blind: true });
    const [, id] = /"id": "(.+?)"/.exec(brief) ?? [];
    const report = yield* call('cross_validate', { id, findings: JSON.parse(HOST_FINDINGS) });
    yield* call('ask', { text: 'Is it safe?' });
    return report;
  });
  const world = await hostWorld({ codex, claude: partner });
  await world.run(['install', 'codex', '--mcp']);

  const { stdout } = await world.exec('codex', ['exec', '--sandbox', 'read-only', '$adversarial-review']);
  expect(stdout).toMatch(TAGS);
  expect(await lastRun(world)).toEqual(reviewed('codex', 'claude'));
  expect(world.models.codex.calls.at(-1).toolResults.at(-1)).toMatch(/cancel|approv/i);
  expect(world.models.claude.calls).toHaveLength(1);
});

test('after install --mcp, Claude, Grok and Pi each connect to the server', async () => {
  const world = await hostWorld({ claude: { text: 'Hello' }, grok: partner, pi: partner });
  await world.run(['install', '--mcp']);

  await world.exec('claude', ['-p', 'Hello']);
  expect(world.models.claude.calls[0].text).toContain('mcp__adv-review__cross_validate');
  expect((await world.exec('grok', ['mcp', 'doctor'])).stdout).toMatch(/7 tools/);
  expect((await world.exec('pi', ['mcp', 'list'])).stdout).toContain('cross_validate');
});
