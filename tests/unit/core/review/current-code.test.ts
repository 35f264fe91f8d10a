import { currentCode } from '@adv-review/core/review/current-code';
import { expect, test } from 'vitest';

test('an open finding is shown with numbered lines and no gap, also once a fix has moved and replaced its line', async () => {
  const lines = Array.from({ length: 60 }, (_, index) => `step(${index + 1});`);
  const files = [{ path: 'a.js', change: 'modified', hunks: [{ oldStart: 40, newStart: 40, lines: ['+step(40);'] }] }];
  const frame = { start: 9, lines: ['step(39);', 'broken();', 'step(41);'] };
  const finding = { id: 'f', file: 'a.js', line: 10, quote: 'broken();', evidence: 'verified', frame };
  const code = await currentCode(
    [finding],
    { files, change: { comparison: {} } },
    { read: async () => lines.join('\n') },
  );
  expect(code.get('f')).toContain('38 step(38);\n39 step(39);\n40 step(40);\n41 step(41);\n42 step(42);');
});
