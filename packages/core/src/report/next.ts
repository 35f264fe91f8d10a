import { blocks, isReproduced } from '../findings/verdict.ts';
import type { Result } from '../model/result.ts';
import { shellWord } from '../system/template.ts';

const MOST_IDS = 8;

export interface NextCommand {
  action: 'finish' | 'review' | 'prove' | 'fix' | 'apply' | 'dispute' | 'dismiss';
  why: string;
  command: string;
}

const next = (action: NextCommand['action'], why: string, ...words: string[]): NextCommand => ({
  action,
  why,
  command: ['adv-review', ...words].join(' '),
});

/** What to run when a result is no pass, the most pressing first. */
export function nextCommands(result: Result): NextCommand[] {
  const { id, kind, patch, applied, targetArguments, findings, sealed = [], failOn } = result;
  const ids = findings.flatMap((finding) => (blocks(finding, failOn) ? finding.id : [])).slice(0, MOST_IDS);
  const hasTests = findings.some((finding) => isReproduced(finding) && finding.proof?.files.length);
  const commands = [
    ...sealed.map((run) => next('finish', 'Finish the blind run, whose report says how', 'result', run)),
    kind === 'fix' &&
      patch &&
      !applied &&
      next(
        'apply',
        `Your files are unchanged. Apply the patch${hasTests ? ' (add --tests to keep its tests too)' : ''}`,
        'apply',
        id,
      ),
    ...(targetArguments ? onTarget(result, targetArguments.map(shellWord)) : []),
    ids.length > 0 &&
      next('dismiss', 'To accept one as it is, which only the user may do', 'dismiss', ...ids, "--reason 'WHY'"),
  ];
  return commands.flatMap((each) => each || []);
}

function onTarget({ kind, host, head, findings, coverage, sealed, stale, failOn }: Result, target: string[]) {
  const blockers = findings.filter((finding) => blocks(finding, failOn));
  if (blockers.length === 0) {
    const isUnconfirmed = !sealed?.length && (stale || coverage.unconfirmed.length > 0);
    return [isUnconfirmed && next('review', 'Have another vendor review what is left', 'review', ...target)];
  }
  const claims = blockers.filter((finding) => finding.origin !== 'local');
  // Under a host, the host is the fixer. Only a change has a head.
  const mayDelegate = host === 'unknown' && head && kind !== 'fix' && claims.length > 0;
  return [
    blockers.some(isReproduced)
      ? next('prove', 'Fix what blocks, then have the edit reviewed and the tests run again', 'prove', ...target)
      : next('review', 'Fix what blocks, then have the edit reviewed', 'review', ...target),
    mayDelegate && next('fix', 'Or have a model fix it on a copy, checked by a test', 'fix', ...target, '--prove'),
    !claims.every(isReproduced) &&
      next('dispute', 'If a finding is wrong, tell its reviewer why', 'review', ...target, "--followup 'WHY'"),
  ];
}
