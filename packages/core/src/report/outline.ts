import type { Result } from '../model/result.ts';
import { isSealed } from '../model/result.ts';
import { portableShellWord } from '../system/template.ts';
import { plural } from '../system/units.ts';
import { answerBlocks } from './answer-blocks.ts';
import { askAnswerers, askRows, askWarnings, shortfall } from './ask-facts.ts';
import { type Block, type Hints, list, literal, SHELL_HINTS, section, sentence, type Tone } from './blocks.ts';
import { outageBlocks, setUpBlocks } from './degraded-blocks.ts';
import { codeSpan } from './escape.ts';
import { failures, independence, mode, round, sent, spending, tally, warnings, wasAnswered } from './facts.ts';
import { fixBlocks } from './fix-blocks.ts';
import { nextCommands } from './next.ts';
import { correctionBlocks, findingBlocks, reviewBlocks } from './review-blocks.ts';

/** A host cuts long output, so it is told first who answered. A person at a terminal wants that last. */
export function outline(result: Result, provenance: 'first' | 'last', hints = SHELL_HINTS): Block[] {
  const answered = wasAnswered(result) && !isSealed(result);
  const later = answered && provenance === 'last';
  const [subject, source] = [subjectRows(result, answered, hints), sourceRows(result, answered)];
  const about = facts(later ? subject : [...subject, ...source]);
  if (result.status === 'degraded') {
    const head = [headline(result), ...trouble(result), ...outageBlocks(result), ...section('Details', about)];
    if (isSealed(result)) return [...head, ...setUpBlocks(result), ...sealed(result)];
    // The brief is for an agent, and some give their commands a terminal.
    const isForPerson = provenance === 'last' && result.host === 'unknown';
    const rest = [...findingBlocks(result), ...fixBlocks(result), ...setUpBlocks(result)];
    return [...head, ...rest, ...(isForPerson ? [] : brief(result))];
  }
  const head = [headline(result), ...trouble(result), ...about, ...notes(result)];
  if (isSealed(result)) return [...head, ...sealed(result)];
  if (result.status === 'running') {
    return [...head, sentence('Wait for it with:'), literal(`adv-review result ${result.id} --wait 5m`)];
  }
  if (result.corrected) return [headline(result), ...correctionBlocks(result), ...facts(sourceRows(result, false))];

  const failed = section('Failed attempts', list(failures(result)));
  const body = !answered
    ? findingBlocks(result)
    : hasVerdict(result)
      ? reviewBlocks(result, hints)
      : answerBlocks(result, hints);
  const spent = { label: 'Took', text: result.kind !== 'check' && result.attempts.length > 0 && spending(result) };
  const details = section('Details', facts([...(later ? source : []), spent]));
  return [...head, ...body, ...fixBlocks(result), ...failed, ...details, ...(hints.hasShell ? nextBlocks(result) : [])];
}

export function headline(result: Result): Extract<Block, { kind: 'headline' }> {
  const { status, verdict } = result;
  const line = (text: string, detail: string, tone: Tone) => ({ kind: 'headline', text, detail, tone }) as const;
  const nothing = result.kind === 'ask' ? 'there is no answer' : 'there is no verdict';
  if (status === 'degraded') {
    const detail = result.kind === 'ask' ? 'no other model answered' : 'no independent review took place';
    return { ...line('⚠️ DEGRADED MODE', detail, 'caution'), banner: true };
  }
  if (status === 'failed' || status === 'cancelled') return line(status.toUpperCase(), nothing, 'bad');
  if (isSealed(result)) return line('SEALED', 'a blind review, hidden until your own findings are filed', 'neutral');
  if (status === 'running') return line('RUNNING', `${nothing} yet`, 'neutral');
  if (result.kind === 'ask' && status === 'partial') return line('PARTIAL ANSWER', shortfall(result), 'caution');
  if (!hasVerdict(result)) return line('ANSWER', '', 'neutral');
  const tone = !verdict || verdict === 'REVIEW_NEEDED' ? 'caution' : /SHIP|PROCEED/.test(verdict) ? 'good' : 'bad';
  const detail = status === 'partial' ? partialDetail(result) : tally(result);
  if (result.stale)
    return line(`${verdict} (STALE)`, `the target has changed since this review · ${detail}`, 'caution');
  // The verdict of a fix is on its copy.
  const isOnCopy = result.kind === 'fix' && result.patch && !result.applied;
  return line(`${verdict ?? 'NO VERDICT'}${isOnCopy ? ' ONCE APPLIED' : ''}`, detail, tone);
}

function partialDetail(result: Result): string {
  if (result.sealed) return `a blind run is sealed · ${tally(result)}`;
  if (result.kind !== 'check') return `partial review · ${tally(result)}`;
  const gap = `${plural(result.coverage.unconfirmed.length, 'file')} not reviewed`;
  return result.findings.length > 0 ? `${gap} · ${tally(result)}` : gap;
}

const hasVerdict = ({ kind }: Result) => kind !== 'ask' && kind !== 'critique';

const nextBlocks = (result: Result): Block[] =>
  section(
    'Next',
    nextCommands(result).flatMap(({ why, command }) => [sentence(`${why}:`), literal(command)]),
  );

function trouble(result: Result): Block[] {
  const error: Block[] = result.error ? [{ kind: 'warning', text: result.error }] : [];
  if (!wasAnswered(result)) return error;
  const sentences =
    result.kind === 'ask' ? [...askWarnings(result), ...warnings({ ...result, status: 'reviewed' })] : warnings(result);
  return sentences.map((text) => ({ kind: 'warning', text }));
}

type Row = { label: string; text: string | false | undefined; path?: boolean };

function facts(all: Row[]): Block[] {
  const rows = all.flatMap(({ text, ...row }) => (text ? { ...row, text } : []));
  return rows.length > 0 ? [{ kind: 'facts', rows }] : [];
}

function subjectRows(result: Result, answered: boolean, hints: Hints): Row[] {
  const files = (['reviewed', 'unconfirmed', 'skipped'] as const).flatMap((fate) => {
    const { length } = result.coverage[fate];
    return length ? `${length} ${fate === 'unconfirmed' ? 'not reviewed' : fate}` : [];
  });
  const severalFiles = files.length > 1 || result.coverage.reviewed.length > 1;
  return [
    { label: result.kind === 'ask' ? 'Question' : 'Target', text: result.target },
    { label: 'Focus', text: result.focus },
    { label: 'Files', text: answered && severalFiles && files.join(', ') },
    { label: 'Sent', text: answered && result.kind === 'review' && sent(result) },
    { label: 'Independent', text: answered && result.attempts.length > 0 && independence(result, hints) },
  ];
}

const sourceRows = (result: Result, answered: boolean): Row[] => [
  { label: 'Mode', text: answered && result.kind === 'review' && mode(result) },
  { label: 'Round', text: answered && round(result) },
  ...askAnswerers(result).map((text) => ({ label: 'Answered by', text: answered && text })),
  ...askRows(result),
  { label: 'Run', text: result.id && codeSpan(result.id) },
  { label: 'Saved copy', text: !isSealed(result) && result.status !== 'running' && result.reportPath, path: true },
];

const notes = (result: Result): Block[] => section('Notes', list(result.notes.map((text) => ({ text }))));

function sealed(result: Result): Block[] {
  const path = result.findingsPath ?? '';
  return [
    sentence('Write your own findings to:'),
    literal(path),
    sentence('Then file them and get the merged report:'),
    literal(`adv-review cross-validate ${result.id} ${portableShellWord(path)}`),
    ...brief(result),
  ];
}

const brief = ({ kind, brief }: Result): Block[] =>
  section(kind === 'ask' ? 'What to do' : 'Brief for your own review', brief ? [{ kind: 'brief', text: brief }] : []);
