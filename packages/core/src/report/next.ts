import { counts } from '../findings/verdict.ts';
import type { Result } from '../model/result.ts';
import { shellWord } from '../system/template.ts';

const MOST_IDS = 8;

export interface NextCommand {
  action: 'finish' | 'review' | 'dispute' | 'dismiss';
  why: string;
  command: string;
}

/** What to run when a result is no pass, the most pressing first. */
export function nextCommands(result: Result): NextCommand[] {
  const { targetArguments, findings, coverage, sealed = [], stale, failOn = 'P1' } = result;
  const on = (name: string, ...more: string[]) =>
    ['adv-review', name, ...(targetArguments ?? []).map(shellWord), ...more].join(' ');
  const blockers = findings.filter(
    (finding) => counts(finding) && finding.severity <= (failOn === 'never' ? 'P1' : failOn),
  );
  const ids = blockers.slice(0, MOST_IDS).map(({ id }) => id);
  const canRepeat = targetArguments !== undefined;
  const isDisputable = blockers.some(({ origin }) => origin !== 'local');
  const isUnconfirmed = sealed.length === 0 && (stale || coverage.unconfirmed.length > 0);
  const next = (action: NextCommand['action'], why: string, command: string) => ({ action, why, command });
  const commands = [
    ...sealed.map((run) => next('finish', 'Finish the blind run, whose report says how', `adv-review result ${run}`)),
    canRepeat &&
      (blockers.length > 0
        ? next('review', 'Fix what blocks, then have the edit reviewed', on('review'))
        : isUnconfirmed && next('review', 'Review what is not confirmed', on('review'))),
    canRepeat &&
      isDisputable &&
      next('dispute', 'If a finding is wrong, tell its reviewer why', on('review', '--followup', "'WHY'")),
    blockers.length > 0 &&
      next(
        'dismiss',
        'To accept one as it is, which only the user may do',
        `adv-review dismiss ${ids.join(' ')} --reason 'WHY'`,
      ),
  ];
  return commands.flatMap((each) => each || []);
}
