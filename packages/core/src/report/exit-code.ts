import { counts } from '../findings/verdict.ts';
import type { Result, Severity } from '../model/result.ts';
import { isSealed } from '../model/result.ts';

export function exitCodeOf(result: Result, failOn: Severity | 'never'): 0 | 1 | 2 | 3 {
  switch (result.status) {
    case 'running':
      return 0;
    case 'failed':
    case 'cancelled':
      return 1;
    case 'degraded':
      return 2;
    case 'partial':
      return 3;
    case 'reviewed':
      // The exit code of a sealed run would give its verdict away.
      if (failOn === 'never' || isSealed(result)) return 0;
      return result.findings.some((finding) => counts(finding) && finding.severity <= failOn) ? 3 : 0;
  }
}
