import { createHash } from 'node:crypto';

/** A short, stable name for some content. */
export function digest(...parts: unknown[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(typeof part === 'string' ? part : JSON.stringify(part ?? null)).update('\0');
  return hash.digest('hex').slice(0, 32);
}
