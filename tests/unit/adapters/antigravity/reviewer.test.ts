import { reviewer } from '@adv-review/adapters/antigravity/index';
import { expect, test } from 'vitest';
import { endingOf } from '../described-machine.ts';

const init = { event: 'init', conversation_id: 'a', init: { agent: 'adv-review', tools: ['finish', 'run_command'] } };
const result = (more) => ({ event: 'result', result: { status: 'SUCCESS', response: 'Fine.', ...more } });

test('the structured answer is taken before the response, which carries extra keys', () => {
  expect(endingOf(reviewer, [init, result({ structured_output: { a: 1 } })]).text).toBe('{"a":1}');
});

test('a run is unsafe unless it names our agent and uses no other tool', () => {
  const steps = [
    { tool_name: 'view_file' },
    { tool_info: { name: 'view_file' } },
    { subagent_info: { subagents: [] } },
  ];
  const runs = [
    ...steps.map((step_update) => [init, { event: 'step_update', step_update }]),
    [{ ...init, init: { tools: [] } }],
    [{ ...init, init: { agent: 'default' } }],
    [],
  ];
  for (const events of runs) expect(endingOf(reviewer, [...events, result()]).outcome).toBe('unsafe');
});

test.each([
  ['timeout', { finished_reason: 'print_timeout' }],
  ['model', { status: 'ERROR', error: 'invalid model selection' }],
  ['quota', { status: 'ERROR', error: 'Your AI credits balance is too low to continue.' }],
  ['rate-limit', { status: 'ERROR', error: 'RESOURCE_EXHAUSTED' }],
  ['unavailable', { status: 'ERROR', error: 'Eligibility check failed: UNAVAILABLE (code 503)' }],
])('the outcome is %s for %j', (outcome, fields) => {
  expect(endingOf(reviewer, [{ event: 'init', conversation_id: '' }, result(fields)]).outcome).toBe(outcome);
});
