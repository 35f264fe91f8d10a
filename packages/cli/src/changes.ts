import { type InstallReport, oneLine } from '@adv-review/core';
import { forPeople, show } from './output.ts';
import { fitColumns } from './terminal/layout.ts';

/** Prints what was done. Exit 1 says that some of it was not. */
export function presentChanges({ changes, notes }: InstallReport, json: boolean | undefined): number {
  const { columns } = process.stdout;
  const rows = changes.flatMap(({ host, feature, action, path, key, reason }) => [
    [host, feature, action, key ? `${path} (${key.join('.')})` : path],
    ...(reason ? [['', '', '', reason]] : []),
  ]);
  const lines = fitColumns(
    rows.map((row) => row.map((cell) => forPeople(oneLine(cell)))),
    columns,
  );
  // A note may hold a command to copy, so it is not wrapped.
  show(json, { changes, notes }, () => [lines.join('\n'), forPeople(notes.join('\n'))].filter(Boolean).join('\n\n'));
  return changes.some(({ action }) => action === 'skipped') ? 1 : 0;
}
