import { createHash } from 'node:crypto';

const receiptLine = (receipt = '') => `=== receipt ${receipt}\n`;

export const RECEIPT_BYTES = 3 * receiptLine('rcpt-00000000').length;

/** Three different tokens that follow from the body and are not in it. */
export function receiptsFor(body: string): string[] {
  const digest = createHash('sha256').update(body).digest('hex');
  const tokens = new Set(digest.match(/.{8}/g)?.map((hex) => `rcpt-${hex}`));
  return [...tokens].filter((token) => !body.includes(token)).slice(0, 3);
}

/** Puts the receipts before the body, at the line end nearest its middle byte, and after it. */
export function withReceipts(body: string, [first, middle, last]: string[]): string {
  const bytes = Buffer.from(body);
  const half = bytes.length >> 1;
  const before = bytes.lastIndexOf('\n', half) + 1;
  const after = bytes.indexOf('\n', half) + 1;
  const at = half - before < after - half ? before : after;
  const [head, tail] = [bytes.toString('utf8', 0, at), bytes.toString('utf8', at)];
  return receiptLine(first) + head + receiptLine(middle) + tail + receiptLine(last);
}
