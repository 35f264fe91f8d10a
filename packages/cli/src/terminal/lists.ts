import {
  dollars,
  duration,
  isSealed,
  type ListedFinding,
  locationOf,
  type Offer,
  oneLine,
  type Result,
  type ReviewerStats,
  type Route,
  roundedCount,
  tally,
  wasAnswered,
} from '@adv-review/core';
import { alignColumns, fitColumns, truncated } from './layout.ts';

type Shorten = (text: string) => string;

export function renderRoute(
  { host, author, artifact, chain, skipped, ...given }: Route,
  shorten: Shorten,
  columns?: number,
): string {
  const entries = chain.flatMap((entry, index) => [
    oneLine(
      `${index + 1}. ${entry.reviewer}: ${entry.model ?? 'its default model'} (${entry.vendor}), effort ${entry.effort}`,
    ),
    `   Sees: ${entry.access === 'tree' ? 'the material and the repository' : 'the material alone'}`,
    `   Bill: ${oneLine(entry.billing)}`,
    `   Why:  ${oneLine(entry.reason)}`,
  ]);
  return [
    `Host: ${host}. Author: ${author.join(', ') || 'no vendor'}. Artifact: ${artifact}.`,
    '',
    ...(entries.length > 0 ? entries : ['Nobody would review this. adv-review doctor says how to fix that.']),
    ...(skipped.length > 0 ? ['', 'Skipped:'] : []),
    ...skipped.map(({ reviewer, reason }) => `  ${reviewer}: ${oneLine(reason)}`),
    '',
    ...renderSettings(given, shorten, columns),
  ].join('\n');
}

export function renderSettings(
  { settings, notes }: Pick<Route, 'settings' | 'notes'>,
  shorten: Shorten,
  columns?: number,
): string[] {
  const rows = settings.map(({ name, value, source }) => [
    '',
    name,
    oneLine(value),
    `from ${shorten(oneLine(source))}`,
  ]);
  const heading = rows.length > 0 ? 'Settings, where not the default:' : 'Every setting is the default.';
  return [heading, ...fitColumns(rows, columns), ...notes.map(oneLine)];
}

export function renderOffers(offers: Offer[]): string {
  if (offers.length === 0) return 'No reviewer is installed. adv-review doctor says how to get one.';
  const rows = offers.flatMap(({ reviewer, models }) =>
    models.length === 0
      ? [['', reviewer, '(none; see adv-review doctor)']]
      : models.map(({ id, vendor, chosen }) => [chosen ? '*' : '', reviewer, oneLine(id ?? '(its default)'), vendor]),
  );
  const legend = '* is what a review would try. Name another with --with REVIEWER:MODEL.';
  return [...alignColumns([['', 'REVIEWER', 'MODEL', 'VENDOR'], ...rows]), '', legend].join('\n');
}

export function renderRuns(results: Result[], columns = Number.POSITIVE_INFINITY): string {
  if (results.length === 0) return 'No runs are stored.';
  const rows = results.map((result) => [
    result.id,
    result.status,
    isSealed(result) ? 'sealed' : (result.verdict ?? '-'),
    `${duration(Date.now() - Date.parse(result.startedAt))} ago`,
    oneLine(result.target),
  ]);
  const lines = alignColumns([['RUN', 'STATUS', 'VERDICT', 'STARTED', 'TARGET'], ...rows]).map((line) =>
    truncated(line, columns),
  );
  const [only] = results.length === 1 ? results : [];
  const detail = only?.error ?? (only?.verdict && wasAnswered(only) ? tally(only) : undefined);
  return [...lines, ...(detail ? ['', oneLine(detail)] : [])].join('\n');
}

export function renderFindings(findings: ListedFinding[], all: boolean, columns = Number.POSITIVE_INFINITY): string {
  if (findings.length === 0)
    return all ? 'No findings are kept for this repository.' : 'Nothing is open in this repository.';
  const headingsOf = ({ branches, detached }: ListedFinding) =>
    branches.length === 0
      ? ['Elsewhere']
      : branches.map((name) => oneLine(detached ? `Merged or dropped (raised on ${name})` : name));
  const sections = [...new Set(findings.flatMap(headingsOf))].map((heading) => {
    const rows = findings
      .filter((finding) => headingsOf(finding).includes(heading))
      .map((finding) => {
        const { id, severity, state, title, reason } = finding;
        return [
          '',
          id,
          severity,
          ...(all ? [state] : []),
          oneLine(locationOf(finding) ?? '-'),
          oneLine(reason ? `${title} (${reason})` : title),
        ];
      });
    return [heading, ...alignColumns(rows).map((line) => truncated(line, columns))].join('\n');
  });
  return sections.join('\n\n');
}

export function renderStats(stats: ReviewerStats[]): string {
  if (stats.length === 0) return 'No runs are stored for that time.';
  const rows = stats.map(({ reviewer, calls, failed, ms, inputTokens, outputTokens, costUsd, findings }) => [
    oneLine(reviewer),
    failed > 0 ? `${calls} (${failed} failed)` : `${calls}`,
    duration(ms),
    roundedCount(inputTokens + outputTokens),
    costUsd === null ? '-' : dollars(costUsd),
    ...[findings.open, findings.fixed, findings.withdrawn, findings.dismissed].map(String),
  ]);
  return alignColumns([
    ['REVIEWER', 'CALLS', 'TIME', 'TOKENS', 'COST', 'OPEN', 'FIXED', 'WITHDRAWN', 'DISMISSED'],
    ...rows,
  ]).join('\n');
}
