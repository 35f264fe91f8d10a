import { clampEffort } from '@adv-review/adapters/common/effort';
import { classify } from '@adv-review/adapters/common/failures';
import { vendorOf } from '@adv-review/adapters/common/vendors';
import { expect, test } from 'vitest';

test.for([
  ['gpt-5.6-luna', 'openai'],
  ['o3-mini', 'openai'],
  ['us.anthropic.claude-opus-5-v1:0', 'anthropic'],
  ['openrouter/x-ai/grok-4.7', 'xai'],
  ['openai/deepseek-v4-pro', 'deepseek'],
  ['deepseek-r1-distill-qwen-32b', 'deepseek'],
  ['google-vertex/claude-sonnet-5', 'anthropic'],
  ['ollama/my-model', 'unknown'],
])('%s is made by %s', ([id, vendor]) => {
  expect(vendorOf(id)).toBe(vendor);
});

test('an effort is clamped to the nearest below it, or else to the lowest', () => {
  const offered = ['low', 'high', 'xhigh'];
  expect(['max', 'medium', 'off', 'high'].map((effort) => clampEffort(effort, offered))).toEqual([
    'xhigh',
    'low',
    'low',
    'high',
  ]);
});

test.for([
  ['xai API error (400): 400 "Incorrect API key provided"', 'auth'],
  ['API error (status 403 Forbidden): used all available credits', 'quota'],
  ['exceeded retry limit, last status: 429 Too Many Requests', 'rate-limit'],
  ['connect ECONNREFUSED 127.0.0.1:40401', 'unavailable'],
  ['panicked at line 401', 'crashed'],
])('%j is %s', ([message, outcome]) => {
  expect(classify(message).outcome).toBe(outcome);
});
