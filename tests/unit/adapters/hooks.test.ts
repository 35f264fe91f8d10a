import { execFileSync } from 'node:child_process';
import { hooksOf, senderOf } from '@adv-review/adapters';
import { commandApproval } from '@adv-review/adapters/copilot/hooks';
import { shellWord } from '@adv-review/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const noFile = () => undefined;

test.for([
  ['{"cwd": "/a", "session_id": "s", "stop_hook_active": true}', { cwd: '/a', session: 's', sentBack: true }],
  ['{"tool_input": {"plan": "p", "planFilePath": "f"}}', { plan: 'p', planFile: 'f' }],
  ['{"cwd": null, "model": 5, "transcript_path": "t"}', { transcript: 't' }],
  ['{"cwd": 5}', undefined],
  ['{"cwd', undefined],
  ['', undefined],
] as const)('the payload %j', ([payload, expected]) => {
  for (const host of ['claude', 'codex', undefined])
    expect(hooksOf(host).read(payload, noFile)).toEqual(expected && [expected]);
});

test.for([
  [{ hook_event_name: 'Stop', transcript_path: '/u/.claude/projects/p/s.jsonl', stop_reason: 'end_turn' }, undefined],
  [{ hookEventName: 'stop' }, 'grok'],
  [{ hook_event_name: 'Stop', transcript_path: '/u/.copilot/session-state/s/events.jsonl' }, 'copilot'],
  [{ hook_event_name: 'AfterAgent' }, 'gemini'],
  [{ hook_event_name: 'stop', cursor_version: '3.23.0' }, 'cursor'],
])('the payload %j was sent by %s', ([payload, host]) => {
  expect(senderOf(JSON.stringify(payload))?.name).toBe(host);
});

test("Copilot's model is the last that spoke for the main agent, and a subagent's stop is none", () => {
  const said = (model, more = {}) => JSON.stringify({ type: 'assistant.message', data: { model }, ...more });
  const events = [said('gpt-5.5'), said('claude-opus-5'), said('gemini-3-flash', { agentId: 'a' }), '{"type":"assi'];
  const read = (payload) => hooksOf('copilot').read(JSON.stringify(payload), () => events.join('\r\n'));
  expect(read({ sessionId: 's', transcriptPath: 't' })).toMatchObject([{ session: 's', model: 'claude-opus-5' }]);
  expect(read({ sessionId: 'a', agentId: 'a' })).toEqual([]);
});

test("Copilot's approval takes any quoted text, and nothing that the shell would run", () => {
  const program = "/bin/sh '/a (b)/adv-review'";
  const { permissionRequest } = commandApproval({ program, reviewCommands: ['review'], shellWord });
  const isApproved = (rest) => {
    const input = JSON.stringify({ toolName: 'bash', toolInput: { command: `${program} ${rest}` } });
    return execFileSync('sh', ['-c', permissionRequest[0].bash], { input }).includes('allow');
  };
  const text = fc.string({ unit: fc.constantFrom(...'a é"\\\n\t$`;|&<>(){}*~#') });
  const active = fc.constantFrom(...'"\\\n$`;|&<>(){}*?~#\'');
  const property = fc.property(text, active, (quoted, mark) => {
    expect(isApproved(`review --focus '${quoted}' a.md`)).toBe(true);
    expect(isApproved(`review --focus '${quoted}' a${mark}b`)).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(['dismiss a', 'reviews', 'review  --blind '].map(isApproved)).toEqual([false, false, true]);
});

const DENIAL = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'b' };

test.for([
  ['stop', { block: 'b', notice: '' }, { decision: 'block', reason: 'b' }],
  ['stop', { notice: 'n' }, { systemMessage: 'n' }],
  ['plan', { block: 'b', notice: 'n' }, { hookSpecificOutput: DENIAL, systemMessage: 'n' }],
  ['plan', { notice: 'n' }, { systemMessage: 'n' }],
] as const)('the reply of the %s gate to %j', ([gate, ruling, expected]) => {
  expect(hooksOf('claude').reply(gate, ruling)).toStrictEqual([expected]);
});
