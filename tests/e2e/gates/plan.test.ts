import { expect, test } from 'vitest';
import { gateWorld, QUOTA, SILENT } from './setup.ts';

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
