import { failure } from '@adv-review/adapters/common/failures';
import type { Answer } from '@adv-review/adapters/types';
import { cleanReply } from '../../secrets/reply.ts';
import type { Reading } from './turn.ts';

/** Reads an answer that has no format to meet. */
export async function readProse({ text }: Answer): Promise<Reading<string>> {
  const value = await cleanReply(text);
  return value.trim() ? { kind: 'read', value } : failure('empty', 'The reply held nothing but terminal escapes.');
}
