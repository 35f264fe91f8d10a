import { counts } from '../findings/verdict.ts';
import { isSealed, type Result, type Severity } from '../model/result.ts';

const EXIT_CODES = { running: 0, failed: 1, cancelled: 1, degraded: 2, partial: 3 } as const;

export function exitCodeOf(result: Result, failOn: Severity | 'never'): 0 | 1 | 2 | 3 | 4 {
  const blocks = failOn !== 'never' && result.findings.some((finding) => counts(finding) && finding.severity <= failOn);
  if (result.sealed && !blocks) return 4;
  if (result.status !== 'reviewed') return EXIT_CODES[result.status];
  // The exit code of a sealed run would give its verdict away.
  return blocks && !isSealed(result) ? 3 : 0;
}
