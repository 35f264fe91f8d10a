import { type Diagnosis, duration, type InstalledCopy, oneLine, type ToolCheck } from '@adv-review/core';
import { alignColumns } from './layout.ts';
import { renderSettings } from './lists.ts';

const STATES: Record<ToolCheck['state'], [mark: string, words: string]> = {
  ready: ['✓', 'ready'],
  trouble: ['✗', 'needs attention'],
  missing: ['✗', 'not installed'],
  unused: ['-', 'not in use; it joins a chain only when named'],
  excluded: ['-', 'left out'],
};

type Row = [label: string, text: string | null | undefined | false];

const table = (rows: Row[], indent = '') =>
  alignColumns(rows.flatMap(([label, text]) => (text ? [[label, oneLine(text)]] : []))).map((line) => indent + line);

export function renderDiagnosis(diagnosis: Diagnosis, installed: InstalledCopy[]): string {
  const { ready, host, author, chain, config, state, sandbox, prove, tools } = diagnosis;
  const overview = table([
    ['Host', `${host}${author.length > 0 ? `, author ${author.join(', ')}` : ''}`],
    ['Chain', chain.join(', ') || 'nobody'],
    ['Config', `${config.path}${config.exists ? '' : ' (none)'}`],
    ['State', `${state.path}${state.writable ? '' : ' (cannot be written, so runs are not stored)'}`],
    ['Sandbox', sandbox?.message],
    ['Fix', sandbox?.fix],
    ['Prove', prove.works ? `works here. ${prove.note ?? ''}` : `does not work here: ${prove.problem}`],
    ['Fix', !prove.works && prove.fix],
  ]);
  const verdict = ready
    ? 'Ready: another model can review from here.'
    : 'Not ready: a review from here would end in degraded mode.';
  return [[verdict], overview, renderSettings(diagnosis), ...tools.map(renderTool), ...renderInstalled(installed)]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function renderTool(tool: ToolCheck): string[] {
  const { label, reviewer, state, path, version, login, models, rejectedFlags, live, fixes } = tool;
  const [mark, words] = STATES[state];
  const flags = rejectedFlags.length > 0 ? `no longer accepted: ${rejectedFlags.join(', ')}` : 'all accepted';
  const call = live?.outcome === 'ok' ? `answered in ${duration(live.ms)}` : `${live?.outcome}: ${live?.message}`;
  const rows: Row[] = [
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
  return [`${mark} ${label} (${reviewer}): ${words}`, ...table(rows, '    ')];
}

function renderInstalled(copies: InstalledCopy[]): string[][] {
  const rows = copies.flatMap(({ host, feature, path, state, fix }): Row[] => [
    [host === 'all' ? feature : `${host} ${feature}`, `${state}: ${path}`],
    ['  Fix', fix],
  ]);
  return rows.length > 0 ? [['In your hosts:', ...table(rows, '    ')]] : [];
}
