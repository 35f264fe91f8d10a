// What `doctor --verbose` prints.
import { duration, type InstalledCopy, oneLine, type ToolCheck } from '@adv-review/core';
import { type Examined, nameOf, readiness } from './doctor.ts';
import { fitColumns, wrap } from './layout.ts';
import { renderSettings } from './lists.ts';
import type { Pen } from './pen.ts';

const STATES: Record<ToolCheck['state'], [mark: string, words: string]> = {
  ready: ['✓', 'ready'],
  trouble: ['✗', 'needs attention'],
  missing: ['✗', 'not installed'],
  unused: ['-', 'not in use; it joins a chain only when named'],
  excluded: ['-', 'left out'],
};

type Row = [label: string, text: string | null | undefined | false];

export function renderDetails(diagnosis: Examined, pen: Pen, columns: number): string {
  const { host, author, chain, config, state, sandbox, prove, tools, installed, oneSubscription = [] } = diagnosis;
  const table = (rows: Row[], indent = '') => {
    const cells = rows.flatMap(([label, text]) => (text ? [[indent + label, pen.shorten(oneLine(text))]] : []));
    return fitColumns(cells, columns);
  };
  const overview = table([
    ['Host', `${host}${author.length > 0 ? `, author ${author.join(', ')}` : ''}`],
    ['Chain', chain.join(', ') || 'nobody'],
    ['Config', `${config.path}${config.exists ? '' : ' (none)'}`],
    ['State', `${state.path}${state.writable ? '' : ' (cannot be written, so runs are not stored)'}`],
    ['Fix', sandbox?.fix],
    ['Prove', prove.works ? `works here. ${prove.note ?? ''}` : `does not work here: ${prove.problem}`],
    ['Fix', !prove.works && prove.fix],
  ]);
  return [
    [readiness(diagnosis), ...oneSubscription].flatMap((text) => pen.sentence(text, columns)),
    overview,
    renderSettings(diagnosis, pen.shorten, columns),
    ...tools.map((tool) => [...wrap(headingOf(tool), columns), ...table(toolRows(tool), '    ')]),
    ...(installed.length > 0 ? [['In your hosts:', ...table(installed.flatMap(installedRows), '    ')]] : []),
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function headingOf({ label, reviewer, state }: ToolCheck): string {
  const [mark, words] = STATES[state];
  return `${mark} ${label} (${reviewer}): ${words}`;
}

function toolRows(tool: ToolCheck): Row[] {
  const { path, version, login, models, rejectedFlags, live, fixes } = tool;
  const flags = rejectedFlags.length > 0 ? `no longer accepted: ${rejectedFlags.join(', ')}` : 'all accepted';
  const call = live?.outcome === 'ok' ? `answered in ${duration(live.ms)}` : `${live?.outcome}: ${live?.message}`;
  return [
    ['Why', tool.reason],
    ['Path', path],
    ['Version', version],
    ['Login', login?.detail],
    ...models.flatMap(({ id, vendor, billing, coolDown }): Row[] => [
      ['Model', `${id ?? 'its default'} (${vendor})`],
      ['Bill', billing],
      ['Cool-down', coolDown && `last in the chain until ${coolDown.until} (${coolDown.outcome})`],
    ]),
    ['Flags', version && flags],
    ['Live call', live && call],
    ...fixes.map((fix): Row => ['Fix', fix]),
  ];
}

const installedRows = (copy: InstalledCopy): Row[] => [
  [nameOf(copy), `${copy.state}: ${copy.path}`],
  ['  Fix', copy.fix],
];
