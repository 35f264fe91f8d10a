// The wording that every view shares. A sentence is plain text with code spans, and each view escapes it.
import { counts, isGrave, isReproduced } from '../findings/verdict.ts';
import type { Progress } from '../model/context.ts';
import type { Answerer, Attempt, Finding, Result, Round, Severity } from '../model/result.ts';
import { groupBy } from '../system/collections.ts';
import { oneLine } from '../system/controls.ts';
import { dollars, duration, folded, plural, roundedCount } from '../system/units.ts';
import { SHELL_HINTS } from './blocks.ts';
import { codeSpan } from './escape.ts';

export const SEVERITIES: Record<Severity, string> = {
  P0: 'Data loss, a breach or an outage in normal use',
  P1: 'Wrong behaviour on a realistic path, a regression or a crash',
  P2: 'Real, but safe to ship',
  P3: 'Minor, yet with a way to fail',
};

const ROUND_MODES: Record<Round['mode'], string> = {
  full: 'everything was sent',
  resumed: 'the same conversation got what changed',
  delta: 'a new conversation got what changed and the open findings',
};

const TASKS = { prove: 'tried to reproduce the blockers', fix: 'edited the copy' };

export const UNCONFIRMED_NAMED = 30;
const LONGEST_MESSAGE = 500;

export const wasAnswered = (result: Pick<Result, 'status'>): boolean =>
  result.status === 'reviewed' || result.status === 'partial';

/** A critique is passed on untouched, since the caller may have asked for a format of its own. */
export const bareAnswer = (result: Result): string | undefined =>
  result.kind === 'critique' && result.status === 'reviewed' ? result.answer : undefined;

export const groupsOf = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  [...groupBy(items, keyOf).values()] as [Item, ...Item[]][];

export const reviewerName = ({ reviewer, model }: { reviewer: string; model: string | null }): string =>
  model ? `${reviewer} (${model})` : reviewer;

export const answererName = ({ reviewer, model, vendor }: Answerer): string =>
  `${reviewer} (${model || 'model not reported'}, ${vendor})`;

export function tally({ findings, status }: Result): string {
  const open = findings.filter(counts);
  const bySeverity = Object.keys(SEVERITIES).flatMap((severity) => {
    const count = open.filter((finding) => finding.severity === severity).length;
    return count ? `${count} ${severity}` : [];
  });
  const dismissed = findings.filter((finding) => finding.state === 'dismissed');
  const blockers = dismissed.filter(isGrave).length;
  const others = dismissed.length - blockers;
  const inState = (state: Finding['state']) => findings.filter((finding) => finding.state === state).length;
  const reproduced = open.filter(isReproduced).length;
  const none = `no ${findings.length ? 'open ' : ''}findings${status === 'partial' ? ' in what was read' : ''}`;
  return [
    bySeverity.join(', ') || none,
    reproduced && `${reproduced} reproduced by a test`,
    blockers && plural(blockers, 'dismissed blocker'),
    others && `${others} ${blockers ? 'more ' : ''}dismissed`,
    ...(['fixed', 'withdrawn', 'inherited'] as const).map((state) => inState(state) && `${inState(state)} ${state}`),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Undefined for the usual case: code, and one reviewer. */
export function mode(result: Result): string | undefined {
  const hostTookPart =
    result.nearMisses ||
    result.findings.some(({ origin }) => origin === 'host-only' || (origin === 'cross-validated' && !result.panel));
  const external = result.panel ? `panel of ${result.panel.length}` : 'external review';
  const who = answerers(result).length
    ? `${external}${hostTookPart ? ', cross-validated with the host' : ''}`
    : 'the host alone';
  return result.artifact === 'code' && who === 'external review' ? undefined : `${result.artifact}, ${who}`;
}

export const round = ({ round }: Result): string | undefined =>
  round && round.number > 1 ? `${round.number}, ${ROUND_MODES[round.mode]}` : undefined;

/** What earlier reviews left for this one. */
export function sent({ coverage: { earlier } }: Result): string | undefined {
  if (!earlier) return undefined;
  if (earlier.linesSent === 0) return 'nothing, since all of it was reviewed before';
  return `only the ${plural(earlier.linesSent, 'changed line')} not reviewed before (the target has ${earlier.lines})`;
}

/** Who really answered, and with how much in sight. */
export function answerers(result: Result): string[] {
  const answers = result.attempts.filter((attempt) => attempt.outcome === 'ok');
  const groups = groupsOf(
    answers,
    (attempt) => `${reviewerName(attempt)} ${attempt.access} ${attempt.whyMaterial} ${attempt.task}`,
  );
  const alone = result.kind === 'ask' ? 'had no access to the repository' : 'had the material alone';
  return groups.map((group) => {
    const [first] = group;
    const opened = new Set(group.flatMap(({ read }) => read ?? [])).size;
    const cached = group.filter((attempt) => attempt.cached).length;
    const access = first.access === 'tree' ? !opened && 'could read the repository' : alone;
    const earlier =
      cached === group.length ? 'in an earlier run' : cached && `${cached} of its answers from earlier runs`;
    return [
      answererName(first),
      first.task ? TASKS[first.task] : access,
      opened > 0 && `opened ${plural(opened, 'file')}`,
      groups.length > 1 && !result.panel && parts(group),
      result.kind !== 'check' && (result.cached ? 'cached (no model was called)' : earlier),
    ]
      .filter(Boolean)
      .join(', ')
      .concat(first.whyMaterial ? `. ${oneLine(first.whyMaterial)}` : '');
  });
}

/** Undefined when the answer was not independent: that is one of the `warnings`. */
export function independence({ independent, author, kind }: Result, hints = SHELL_HINTS): string | undefined {
  if (independent) return author.length ? `yes: the author is ${author.join(', ')}` : 'yes';
  if (independent === false) return undefined;
  if (author.length) return `unknown; the author is ${author.join(', ')}`;
  return kind === 'ask' ? undefined : `unknown; say who wrote this with ${hints.author}`;
}

/** Every way in which an answer falls short of a whole, independent one. */
export function warnings(result: Result): string[] {
  const { unconfirmed } = result.coverage;
  const sentences: string[] = [];
  const files = folded(unconfirmed.map(codeSpan), UNCONFIRMED_NAMED);
  for (const run of result.sealed ?? [])
    sentences.push(`The blind run ${codeSpan(run)} is sealed, so what it found is not here.`);
  if (result.kind === 'check') {
    if (unconfirmed.length > 0) sentences.push(`No other vendor has reviewed the current version of ${files}.`);
  } else if (result.status === 'partial') {
    sentences.push(
      unconfirmed.length
        ? `Partial review: ${plural(unconfirmed.length, 'file')} may not have been read in full: ${files}.`
        : 'Partial review: some of it did not take place.',
    );
  }
  for (const member of result.panel ?? []) {
    if (member.status === 'reviewed') continue;
    const fault = member.status === 'partial' ? 'reviewed only a part' : 'failed and gave no review';
    sentences.push(`Panel member ${reviewerName(member)} ${fault}.`);
  }
  if (result.independent === false) {
    const author = result.author.length ? ` (${result.author.join(', ')})` : '';
    const known = result.attempts.some(({ outcome, vendor }) => outcome === 'ok' && result.author.includes(vendor));
    sentences.push(
      `Not independent: the model that answered ${known ? 'shares' : 'may share'} its vendor with the author${author}.`,
    );
  }
  return sentences;
}

/** Failed attempts. One that failed in the same way on several parts is told once. */
export function failures({ attempts }: Result): { text: string; fix?: string }[] {
  const failed = attempts.filter((attempt) => attempt.outcome !== 'ok');
  // Messages that differ only in a request id, a time or a count are the same message.
  const gist = (message = '') => message.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? '' : word));
  return groupsOf(failed, (attempt) => `${reviewerName(attempt)} ${attempt.outcome} ${gist(attempt.message)}`).map(
    (group) => {
      const [first] = group;
      const where = parts(group);
      const what = `${reviewerName(first)} failed${where && ` on ${where}`} (${first.outcome})`;
      const words = oneLine(first.message ?? '');
      const told = words.length > LONGEST_MESSAGE ? `${words.slice(0, LONGEST_MESSAGE)}…` : words;
      return { text: told ? `${what}: ${told}` : what, fix: group.find(({ fix }) => fix)?.fix };
    },
  );
}

/** What this run took. Stored answers cost it nothing. */
export function spending({ attempts, ms }: Result): string {
  const paid = attempts.filter((attempt) => !attempt.cached);
  const total = (key: keyof Attempt['usage']) => paid.reduce((sum, { usage }) => sum + (usage[key] ?? 0), 0);
  const floor = (key: keyof Attempt['usage']) =>
    paid.some(({ outcome, usage }) => outcome === 'ok' && usage[key] === undefined) ? 'at least ' : '';
  const [input, cached, output, cost] = [
    total('inputTokens'),
    total('cachedTokens'),
    total('outputTokens'),
    total('costUsd'),
  ];
  const reused = cached ? ` (${roundedCount(cached)} cached)` : '';
  return [
    duration(ms),
    input + output && `${floor('inputTokens')}${roundedCount(input)} tokens in${reused}, ${roundedCount(output)} out`,
    cost && floor('costUsd') + dollars(cost),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Plain lines to print beside an answer that is passed on untouched. */
export function attribution(result: Result): string[] {
  const independent = independence(result);
  return [
    ...answerers(result).map((who) => `Answered by ${who}`),
    ...(independent ? [`Independent: ${independent}`] : []),
    ...warnings(result),
    ...result.notes,
  ].map(oneLine);
}

/** One step of a run, without its lane. */
export function progressText(step: Progress): string {
  if (step.kind === 'planned') {
    const cost = `${plural(step.calls, 'model call')}, about ${roundedCount(step.tokens)} tokens`;
    return step.calls > 0 ? `Reviewing ${step.target}: ${cost}` : `Nothing new to review in ${step.target}`;
  }
  if (step.kind === 'note') return step.text;
  if (step.kind === 'started') return `${reviewerName(step)} started`;
  if (step.kind === 'activity') return step.doing;
  const { reviewer, outcome, message, ms } = step;
  if (outcome === 'ok') return `${reviewer} answered in ${duration(ms)}`;
  return `${reviewer} failed after ${duration(ms)} (${outcome})${message ? `: ${message}` : ''}`;
}

function parts(attempts: Attempt[]): string {
  const shards = [...new Set(attempts.flatMap(({ shard }) => shard ?? []))].sort((a, b) => a - b);
  return shards.length ? `${shards.length > 1 ? 'parts' : 'part'} ${folded(shards.map(String), 8)}` : '';
}
