import { type InstallReport, oneLine } from '@adv-review/core';
import { show } from './output.ts';
import { alignColumns } from './terminal/layout.ts';

/** Prints what was done. Exit 1 says that some of it was not. */
export function presentChanges({ changes, notes }: InstallReport, json: boolean | undefined): number {
  const rows = changes.map(({ host, feature, action, path, key }) =>
    [host, feature, action, key ? `${path} (${key.join('.')})` : path].map(oneLine),
  );
  const lines = alignColumns(rows).map((row, index) => {
    const reason = changes[index]?.reason;
    return reason ? `${row}\n  ${oneLine(reason)}` : row;
  });
  show(json, { changes, notes }, () => [lines.join('\n'), notes.join('\n')].filter(Boolean).join('\n\n'));
  return changes.some(({ action }) => action === 'skipped') ? 1 : 0;
}
