import { critiquePrompt } from '@adv-review/core/review/prompts/instructions';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('any text stands whole in a prompt, after our own words, and cannot close its markers', () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom('{{text}}', "$& $' $1", '</material>', '/usage', '\n'));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = `${pieces.join('')}.`;
      const prompt = critiquePrompt(text, 'plan', 'tree');
      const [, tag] = /\n<(material-\w+)>\n/.exec(prompt);
      expect(prompt).toMatch(/^[A-Z]/);
      expect(prompt.split(new RegExp(`\\n</?${tag}>\\n?`)).slice(1)).toEqual([text, '']);
    }),
    { seed: 1 },
  );
});
