import { expect } from 'vitest';

export const targetOf = (files, skipped = []) => ({ files, skipped });
export const numbered = (count, print = (index) => `line ${index + 1}`) =>
  Array.from({ length: count }, (_, index) => print(index));

export const addedFile = (path, lines) => ({
  path,
  change: 'added',
  hunks: [{ oldStart: 0, newStart: 1, lines: lines.map((line) => `+${line}`) }],
});

/** Reads one file's lines from the material, as the legend tells a reviewer to. */
export function readRows(texts, wanted = 'a.ts') {
  const rows = [];
  let path: string;
  for (const row of texts.flatMap((text) => text.split('\n'))) {
    const header = /^=== file ("(?:[^"\\]|\\.)*")/.exec(row);
    const content = /^(?:(\d+)(?=[+ ])|(?=-))(.*)$/.exec(row);
    if (header) path = JSON.parse(header[1]);
    else if (path !== wanted) continue;
    else if (row.startsWith('~')) rows.at(-1).line += row.slice(2);
    else if (content) rows.push({ path, number: content[1] && Number(content[1]), line: content[2] });
  }
  return rows;
}

export function expectReceiptsInPlace(text, receipts) {
  const bytes = Buffer.from(text);
  expect(bytes.length).toBeLessThanOrEqual(120_000);
  expect(new Set(receipts).size).toBe(3);
  expect(text.match(/rcpt-[\da-f]{8}/g)).toEqual(receipts);
  expect(bytes.indexOf(receipts[0])).toBeLessThan(20);
  expect(Math.abs(bytes.indexOf(receipts[1]) - bytes.length / 2)).toBeLessThan(4100);
  expect(bytes.indexOf(receipts[2])).toBeGreaterThan(bytes.length - 20);
}
