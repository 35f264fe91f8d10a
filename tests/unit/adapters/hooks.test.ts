import { hooksOf } from '@adv-review/adapters';
import { expect, test } from 'vitest';

test.for([
  ['{"cwd": "/a", "session_id": "s", "stop_hook_active": true}', { cwd: '/a', session: 's', sentBack: true }],
  ['{"tool_input": {"plan": "p", "planFilePath": "f"}}', { plan: 'p', planFile: 'f' }],
  ['{"cwd": null, "model": 5, "transcript_path": "t"}', { transcript: 't' }],
  ['{"cwd": "/a", "hookEventName": "stop"}', 'foreign'],
  ['{"cwd": 5}', undefined],
  ['{"cwd', undefined],
  ['', undefined],
] as const)('the payload %j', ([payload, expected]) => {
  for (const host of ['claude', 'codex', undefined]) expect(hooksOf(host).read(payload)).toEqual(expected);
});

const DENIAL = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'b' };

test.for([
  ['stop', { block: 'b', notice: '' }, { decision: 'block', reason: 'b' }],
  ['stop', { notice: 'n' }, { systemMessage: 'n' }],
  ['plan', { block: 'b', notice: 'n' }, { hookSpecificOutput: DENIAL, systemMessage: 'n' }],
  ['plan', { notice: 'n' }, { systemMessage: 'n' }],
] as const)('the reply of the %s gate to %j', ([gate, ruling, expected]) => {
  expect(hooksOf('claude').reply(gate, ruling)).toStrictEqual(expected);
});
