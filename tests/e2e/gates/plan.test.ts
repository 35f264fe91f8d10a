import { expect, test } from 'vitest';
import { reviewOf } from '../../support/index.ts';
import { gateWorld, idIn, QUOTA, SILENT } from './setup.ts';

test('blockers go back twice at most, an unchanged plan costs no call, and no plan is ever approved', async () => {
  const { hook, partner } = await gateWorld();
  const submit = (plan) => hook('plan', { stop_hook_active: undefined, tool_input: { plan } });
  const decisionOn = async (plan) => (await submit(plan)).hookSpecificOutput?.permissionDecision;
  expect([await decisionOn('# Plan\nBUG alpha'), await decisionOn('# Plan\nBUG bravo')]).toEqual(['deny', 'deny']);
  const third = await submit('# Plan\nBUG charlie');
  expect(third).toEqual({
    sent: expect.stringContaining('charlie'),
    systemMessage: expect.stringContaining('charlie'),
  });
  expect(await submit('# Plan\r\nBUG charlie\r\n')).toEqual({ ...SILENT, systemMessage: third.systemMessage });
  expect(await decisionOn('# Plan\nAll is well.')).toBeUndefined();

  partner.script = QUOTA;
  expect(await submit('# Another')).toEqual({
    sent: expect.any(String),
    systemMessage: expect.stringContaining('quota'),
  });
});

test('a dismissal holds for a later version of the plan, and an outage names what is still open', async () => {
  const { world, hook, partner } = await gateWorld();
  const planWith = (word, end = '') => `# Plan\nFirst, BUG ${word} goes in.\n${'Then a step.\n'.repeat(9)}${end}`;
  const submit = (...parts) => hook('plan', { tool_input: { plan: planWith(...parts) } });
  partner.script = ({ prompt }) => {
    const [quote, title] = /First, BUG (\w+) goes in/.exec(prompt);
    return { answer: reviewOf(prompt, [{ title, problem: title, file: null, line: 2, quote }]) };
  };
  const dismiss = (id) => world.run(['dismiss', id, '--reason', 'Intended.']);
  await dismiss(idIn((await submit('alpha')).hookSpecificOutput.permissionDecisionReason));
  expect((await submit('alpha', 'One more.')).hookSpecificOutput).toBeUndefined();
  world.write({ 'plan.md': planWith('bravo') });
  await dismiss((await world.run(['review', 'plan.md', '--json'])).json.findings[0].id);
  expect((await submit('bravo')).hookSpecificOutput).toBeUndefined();

  expect((await submit('charlie')).hookSpecificOutput.permissionDecision).toBe('deny');
  partner.script = QUOTA;
  expect((await submit('charlie', 'One more.')).systemMessage).toMatch(/charlie.*quota/s);
});
