import { execFileSync } from 'node:child_process';
import { decodeText, decodeUtf8, readTextFile } from '@adv-review/core/system/text';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from '../../../support/index.ts';

const CLEAN = '# Café ☕\n\n1. 移行\n';

test('a text reads the same however it was saved', () => {
  for (const lineEnd of ['\n', '\r\n', '\r', '\r\r\n']) {
    const text = CLEAN.replaceAll('\n', lineEnd);
    const wide = () => Buffer.from(`\uFEFF${text}`, 'utf16le');
    for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text}`), wide(), wide().swap16()]) {
      expect(decodeText(bytes, 'plan.md')).toBe(CLEAN);
    }
  }
});

test('what is no text file is refused with the cause', async () => {
  const world = await createWorld({
    files: { 'a.pdf': '%PDF-1.7\n', 'a.docx': 'PK\x03\x04\0\0', 'long.md': 'x'.repeat(11) },
  });
  const causes = {
    'a.pdf': /is a PDF/,
    'a.docx': /is binary/,
    'long.md': /too large/,
    '.': /is a folder/,
    gone: /not exist/,
  };
  for (const [name, cause] of Object.entries(causes)) expect(() => readTextFile(world.path(name), 10)).toThrow(cause);
  expect(() => readTextFile('/dev/zero', 10)).toThrow(/too large/);
  expect(readTextFile(world.path('long.md'), 11)).toHaveLength(11);
});

test('a named pipe is read to its end', async () => {
  const text = CLEAN.repeat(20_000);
  const world = await createWorld({ files: { source: text } });
  execFileSync('mkfifo', [world.path('pipe')]);
  const writer = world.exec('sh', ['-c', 'cat source > pipe']);
  expect(readTextFile(world.path('pipe'))).toBe(text);
  await writer;
});

test('any bytes can be told back from their text', () => {
  const restore = (text) =>
    Buffer.concat(text.split(/⟦(\w+)⟧/).map((part, at) => Buffer.from(part, at % 2 ? 'hex' : 'utf8')));
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.constantFrom(...['\n', 'é', '移'].map((one) => Buffer.from(one))),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.concat(pieces);
    expect(restore(decodeUtf8(bytes))).toEqual(bytes);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
