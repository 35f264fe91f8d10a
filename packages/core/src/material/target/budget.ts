import { InputError } from '../../model/context.ts';
import { MAX_TEXT_BYTES } from '../../system/text.ts';

/** Counts reviewable text as it is found, and throws once there is too much. */
export type Budget = (path: string, bytes: number) => void;

export function createBudget(): Budget {
  let total = 0;
  let largest = { path: '', bytes: 0 };
  return (path, bytes) => {
    total += bytes;
    if (bytes > largest.bytes) largest = { path, bytes };
    if (total <= MAX_TEXT_BYTES) return;
    throw new InputError(
      `The change is too large: it holds over ${MAX_TEXT_BYTES / 1e6} MB of text (largest so far: ${JSON.stringify(largest.path)}). Narrow it with --path or --base.`,
    );
  };
}
