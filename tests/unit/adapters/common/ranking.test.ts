import { byMerit } from '@adv-review/adapters/common/ranking';
import { expect, test } from 'vitest';

test.each([
  [['x-ai/grok-4.7', 'x-ai/grok-4.3', 'x-ai/grok-4.20', 'grok-build-0.1', 'x-ai/grok-4.7:batch', '~x-ai/grok-latest']],
  [['deepseek-v4-pro', 'deepseek-v3.2', 'deepseek-v4.1-flash', 'deepseek-flash']],
  [['kimi-k3.1-pro', 'kimi-k3', 'kimi-k2.7-code', 'kimi-k3.1-pro-highspeed']],
  [
    [
      'claude-opus-5-5',
      'claude-fable-5-2',
      'claude-opus-4-5',
      'claude-opus-4-20250514',
      'claude-sonnet-5-6',
      'claude-haiku-5-5',
    ],
  ],
  [['gpt-6-sol', 'gpt-5.5', 'gpt-6-luna', 'gpt-oss-120b', 'gpt-6-cyber', 'gpt-5.5-pro']],
  [['gemini-4-argon', 'gemini-3.1-pro', 'gemini-3.8-flash']],
  [['qwen3:235b', 'qwen3:8b']],
])('the newest full-size model leads %j', (ids) => {
  expect(ids.toReversed().sort(byMerit)).toEqual(ids);
});
