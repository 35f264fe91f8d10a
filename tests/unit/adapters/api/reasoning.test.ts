import { withoutReasoning } from '@adv-review/adapters/api/reasoning';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const PACKINGS = [
  ['<think>', '</think>'],
  ['', '</think>'],
  ['\n<thinking>\n', '\n</thinking>'],
  ['<reasoning>', '</reasoning>'],
  ['<seed:think>', '</seed:think>'],
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
  ['analysis', 'assistantfinal'],
  ['<|channel>thought\n', '<channel|>'],
  ['<think>First.</think><think>', '</think>'],
];
const textOf = (...more: string[]) =>
  fc.array(fc.constantFrom('a', 'Bc.', ' ', '\n', '"', '\\', '`', '```', '{', '}', ...more)).map((all) => all.join(''));

test('whatever the reasoning drafts and the answer quotes, the answer alone is left', () => {
  const quoting = textOf(...PACKINGS.flat());
  const answers = fc
    .tuple(quoting, fc.constantFrom(0, 2), fc.boolean())
    .map(([quote, indent, isFenced]) => [JSON.stringify({ findings: [{ quote }] }, null, indent), isFenced])
    .map(([json, isFenced]) => (isFenced ? `\`\`\`json\n${json}\n\`\`\`` : json));
  const drafts = textOf('{"findings": [{"severity": "P0"}]}').map((draft) => `${draft}.`);
  const gaps = fc.constantFrom('', ' ', '\n\n');
  const property = fc.property(
    drafts,
    fc.constantFrom(...PACKINGS),
    gaps,
    answers,
    (draft, [open, close], gap, answer) => {
      expect(withoutReasoning(answer, true)).toBe(answer);
      expect(withoutReasoning(open + draft + close + gap + answer, true)).toBe(answer);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  'P0: the parser drops `</think>` at the end.\nShip nothing.',
  'P0: a lone </think> is never handled.',
  "P0: `text.split('</think>')[1]` throws.",
  'P0: this input crashes it:\n```\n</think>\n```\nFix it.',
  '<reasoning>As you asked.</reasoning><verdict>No.</verdict>',
])('prose that speaks of a marker stays whole: %j', (answer) => {
  expect(withoutReasoning(answer, false)).toBe(answer);
  expect(withoutReasoning(`A draft.\n</think>\n${answer}`, false)).toBe(answer);
});

test('text on both sides of a block is kept, and reasoning that never ends is no answer', () => {
  expect(withoutReasoning('One.\n<think>Hm.</think>Two.', false)).toBe('One.\nTwo.');
  expect(withoutReasoning('<think>Say "hm\n{"findings": []}', true)).toBe('');
});
