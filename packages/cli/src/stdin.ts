import { addAbortSignal } from 'node:stream';
import { type Context, InputError } from '@adv-review/core/context';
import { decodeText, MAX_TEXT_BYTES, tooLarge } from '@adv-review/core/text';

/** All of stdin as text. It stops reading at the limit. */
export async function readStdin({ signal }: Context, maxBytes = MAX_TEXT_BYTES): Promise<string> {
  if (process.stdin.isTTY) throw new InputError('There is no input. Name a file, or pipe the text in.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of signal ? addAbortSignal(signal, process.stdin) : process.stdin) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge('The input', maxBytes);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), 'The input');
}
