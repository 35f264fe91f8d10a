import { driver } from '@adv-review/adapters/antigravity/driver';
import { expect, test } from 'vitest';
import { endingOf } from '../described-machine.ts';

const init = { event: 'init', conversation_id: 'a', init: { tools: ['finish', 'manage_task'] } };
const result = (more) => ({ event: 'result', result: { status: 'SUCCESS', response: 'Fine.', ...more } });

test('the structured answer is taken before the response, which carries extra keys', () => {
  expect(endingOf(driver, [init, result({ structured_output: { a: 1 } })]).text).toBe('{"a":1}');
});

test('a run is unsafe when it uses a tool that it did not announce, or announces none', () => {
  const step = { event: 'step_update', step_update: { step_type: 'tool', tool_name: 'view_file' } };
  expect(endingOf(driver, [init, step, result()]).outcome).toBe('unsafe');
  expect(endingOf(driver, [result()]).outcome).toBe('unsafe');
});

test.each([
  ['timeout', { finished_reason: 'print_timeout' }],
  ['model', { status: 'ERROR', error: 'invalid model selection' }],
  ['quota', { status: 'ERROR', error: 'Your AI credits balance is too low to continue.' }],
  ['rate-limit', { status: 'ERROR', error: 'RESOURCE_EXHAUSTED' }],
  ['unavailable', { status: 'ERROR', error: 'Eligibility check failed: UNAVAILABLE (code 503)' }],
])('the outcome is %s for %j', (outcome, fields) => {
  expect(endingOf(driver, [{ event: 'init', conversation_id: '' }, result(fields)]).outcome).toBe(outcome);
});
