import { parseJson } from '@adv-review/adapters/common/json';
import { count } from '@adv-review/adapters/common/lenient';
import { expect, test } from 'vitest';

test('a BOM and CRLF are taken, and missing or broken text gives undefined', () => {
  expect(['\uFEFF7\r\n', undefined, '', '{'].map((text) => parseJson(text, count))).toEqual([
    7,
    undefined,
    undefined,
    undefined,
  ]);
});
