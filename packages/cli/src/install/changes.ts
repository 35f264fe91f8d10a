import { oneLine } from '@adv-review/core/system/controls';
import { print, printJson } from '../output.ts';
import { alignColumns } from '../terminal/table.ts';
import type { InstallSite } from './pieces.ts';

/** What happened to one file or entry. The program, which all hosts share, has the host `all`. */
export interface Change extends InstallSite {
  host: string;
  feature: string;
  action: 'written' | 'updated' | 'unchanged' | 'removed' | 'skipped';
  /** Why it was skipped, and what to do. */
  reason?: string;
}

export interface Outcome {
  changes: Change[];
  notes: string[];
}

export const REASONS = {
  edited: 'It was edited after adv-review wrote it. Move it away and run this again.',
  foreign: 'Something that adv-review did not write is there. Move it away and run this again.',
};

export function faultOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8 text' : message;
  return `Left as it is: ${cause}. Put that right and run this again.`;
}

/** Prints what was done. Exit 1 says that some of it was not. */
export function presentOutcome(outcome: Outcome, json: boolean | undefined): number {
  const { changes, notes } = outcome;
  const rows = changes.map(({ host, feature, action, path, key }) =>
    [host, feature, action, key ? `${path} (${key.join('.')})` : path].map(oneLine),
  );
  const lines = alignColumns(rows).map((row, index) => {
    const reason = changes[index]?.reason;
    return reason ? `${row}\n  ${oneLine(reason)}` : row;
  });
  if (json) printJson(outcome);
  else print([lines.join('\n'), notes.join('\n')].filter(Boolean).join('\n\n'));
  return changes.some(({ action }) => action === 'skipped') ? 1 : 0;
}
