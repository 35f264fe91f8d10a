import { counts } from '../findings/verdict.ts';
import { isSealed, type Result, type Severity } from '../model/result.ts';
import { oneLine } from '../system/controls.ts';
import { digest } from '../system/digest.ts';
import { headline } from './outline.ts';
import { fingerprinted, insideTree } from './sarif.ts';

const LEVELS: Record<Severity, string> = { P0: 'blocker', P1: 'critical', P2: 'major', P3: 'minor' };

/** GitLab's Code Quality report. */
export function renderCodeQuality(result: Result): string {
  // Every entry needs a place.
  const anyPath = result.coverage.reviewed.find(insideTree) ?? '.';
  const at = (file: string | null, line: number | null) =>
    file && insideTree(file)
      ? { path: file.replace(/^(?:\.\/)+/, ''), lines: { begin: Math.max(Math.trunc(line ?? 1), 1) } }
      : { path: anyPath, lines: { begin: 1 } };
  const findings = fingerprinted(isSealed(result) ? [] : result.findings.filter(counts));
  const issues = findings.map(({ finding: { id, severity, title, problem, file, line }, fingerprint }) => ({
    check_name: `adv-review ${severity}`,
    description: oneLine(`${severity} ${id}: ${title.replace(/\.$/, '')}. ${problem}`),
    fingerprint: digest(fingerprint),
    severity: LEVELS[severity],
    location: at(file, line),
  }));
  // The format has no status, and GitLab shows an empty list as code without a fault.
  if (result.status !== 'reviewed' || isSealed(result)) {
    const { text, detail } = headline(result);
    issues.unshift({
      check_name: 'adv-review incomplete',
      description: oneLine(`Not reviewed in full. ${result.error ?? `${text}: ${detail}`}`),
      fingerprint: digest('incomplete'),
      severity: result.errorCode === 'all-skipped' ? 'info' : 'blocker',
      location: at(null, null),
    });
  }
  return `${JSON.stringify(issues, null, 2)}\n`;
}
