import { addAbortSignal } from 'node:stream';
import { type Context, decodeText, InputError, MAX_TEXT_BYTES, parseDuration, tooLarge } from '@adv-review/core';

/** A hook's caller has its input ready before it starts the hook. */
const HOOK_WAIT_MS = 5000;

/** All of stdin as text. It stops reading at the limit. */
export async function readStdin(context: Context, maxBytes = MAX_TEXT_BYTES): Promise<string> {
  if (process.stdin.isTTY) throw new InputError('There is no input. Name a file, or pipe the text in.');
  const chunks: Buffer[] = [];
  for await (const chunk of readChunks(context, maxBytes)) chunks.push(chunk);
  return decodeText(Buffer.concat(chunks), 'The input');
}

let hookInput: Promise<string> | undefined;

/** Stdin can be read only once, and a stop that turns out not to be idle asks a second time. */
export function readHookInput(deadline: string | undefined, context: Context): Promise<string> {
  hookInput ??= readUntilWhole(deadline, context);
  return hookInput;
}

/** A hook's caller may never close stdin. So a whole JSON object ends the input too, and so does a silence. */
async function readUntilWhole(deadline: string | undefined, context: Context): Promise<string> {
  if (process.stdin.isTTY) return '';
  const waitMs = Math.min(HOOK_WAIT_MS, deadline ? parseDuration(deadline, '--deadline') : HOOK_WAIT_MS);
  const silence = new Error('silence');
  // What arrived while this process was held up is read before an immediate runs.
  const timer = setTimeout(() => setImmediate(() => process.stdin.destroy(silence)), waitMs);
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of readChunks(context, MAX_TEXT_BYTES)) {
      chunks.push(chunk);
      if (chunk.toString('latin1').trimEnd().endsWith('}') && isJson(Buffer.concat(chunks))) break;
      timer.refresh();
    }
  } catch (error) {
    if (error !== silence) throw error;
  } finally {
    clearTimeout(timer);
  }
  return decodeText(Buffer.concat(chunks), 'The input');
}

async function* readChunks({ signal }: Context, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of signal ? addAbortSignal(signal, process.stdin) : process.stdin) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge('The input', maxBytes);
    yield chunk;
  }
}

function isJson(bytes: Buffer): boolean {
  try {
    JSON.parse(decodeText(bytes, 'The input'));
    return true;
  } catch {
    return false;
  }
}
