import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { Source } from '@adv-review/adapters/types';
import { counts } from '../findings/verdict.ts';
import type { Finding, Result } from '../result.ts';
import { answererName, askAnswerers, askRows, askWarnings, shortfall } from './ask-facts.ts';
import { codeSpan } from './escape.ts';
import {
  failures,
  groupsOf,
  independence,
  isSealed,
  mode,
  round,
  spending,
  tally,
  UNCONFIRMED_NAMED,
  warnings,
  wasAnswered,
} from './facts.ts';
import { duration, folded, plural } from './units.ts';

export type Tone = 'good' | 'caution' | 'bad' | 'neutral';

/** What a report says and in what order. The Markdown and terminal views only decide how it looks. */
export type Block =
  /** A `banner` must be the very first characters of the output. */
  | { kind: 'headline'; text: string; detail: string; tone: Tone; banner?: boolean }
  | { kind: 'heading' | 'sentence' | 'warning'; text: string }
  /** A model's own words. */
  | { kind: 'summary' | 'answer'; text: string }
  /** Our own Markdown. */
  | { kind: 'brief'; text: string }
  /** A command or a path, which must survive being copied. */
  | { kind: 'literal'; text: string }
  | { kind: 'code'; text: string; language: string }
  | { kind: 'facts'; rows: { label: string; text: string; path?: boolean }[] }
  | { kind: 'list'; items: { text: string; fix?: string }[] }
  | { kind: 'table'; rows: string[][] }
  | { kind: 'finding'; finding: Finding }
  | { kind: 'sources'; sources: Source[] };

const SKIPPED_NAMED = 10;

/** A host cuts long output, so it is told first who answered. A person at a terminal wants that last. */
export function outline(result: Result, provenance: 'first' | 'last'): Block[] {
  const answered = wasAnswered(result) && !isSealed(result);
  const later = answered && provenance === 'last';
  const [subject, source] = [subjectRows(result, answered), sourceRows(result, answered)];
  const about = facts(later ? subject : [...subject, ...source]);
  const head = [headline(result), ...trouble(result), about, ...notes(result)];
  if (isSealed(result)) return [...head, ...sealed(result)];
  if (result.status === 'running') {
    return [...head, sentence('Wait for it with:'), literal(`adv-review result ${result.id} --wait 5m`)];
  }
  if (result.status === 'degraded') return [...head, ...findings(result), ...brief(result)];
  const failed = section('Failed attempts', list(failures(result)));
  const body = !answered ? findings(result) : result.kind === 'review' ? review(result) : answer(result);
  const spent = { label: 'Took', text: spending(result) };
  return [...head, ...body, ...failed, ...section('Details', [facts([...(later ? source : []), spent])])];
}

const review = (result: Result): Block[] => [
  ...section('Summary', result.summary.trim() ? [{ kind: 'summary', text: result.summary }] : []),
  ...findings(result),
  ...nearMisses(result),
  ...panel(result),
  ...revision(result),
  ...unconfirmed(result),
  ...skipped(result),
];

const sentence = (text: string): Block => ({ kind: 'sentence', text });
const literal = (text: string): Block => ({ kind: 'literal', text });
const list = (items: { text: string; fix?: string }[]): Block[] => (items.length ? [{ kind: 'list', items }] : []);
const section = (text: string, body: Block[]): Block[] => (body.length ? [{ kind: 'heading', text }, ...body] : []);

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
  if (result.kind !== 'review') return line('ANSWER', '', 'neutral');
  const tone = !verdict || verdict === 'REVIEW_NEEDED' ? 'caution' : /SHIP|PROCEED/.test(verdict) ? 'good' : 'bad';
  return line(verdict ?? 'NO VERDICT', `${status === 'partial' ? 'partial review · ' : ''}${tally(result)}`, tone);
}

function trouble(result: Result): Block[] {
  const error: Block[] = result.error ? [{ kind: 'warning', text: result.error }] : [];
  if (result.status === 'degraded') return [...error, ...list(failures(result)), { kind: 'heading', text: 'Details' }];
  if (!wasAnswered(result)) return error;
  const sentences =
    result.kind === 'ask' ? [...askWarnings(result), ...warnings({ ...result, status: 'reviewed' })] : warnings(result);
  return sentences.map((text) => ({ kind: 'warning', text }));
}

type Row = { label: string; text: string | false | undefined; path?: boolean };

const facts = (rows: Row[]): Block => ({
  kind: 'facts',
  rows: rows.flatMap(({ text, ...row }) => (text ? { ...row, text } : [])),
});

function subjectRows(result: Result, answered: boolean): Row[] {
  const files = (['reviewed', 'unconfirmed', 'skipped'] as const).flatMap((fate) => {
    const { length } = result.coverage[fate];
    return length ? `${length} ${fate}` : [];
  });
  const severalFiles = files.length > 1 || result.coverage.reviewed.length > 1;
  return [
    { label: result.kind === 'ask' ? 'Question' : 'Target', text: result.target },
    { label: 'Focus', text: result.focus },
    { label: 'Files', text: answered && severalFiles && files.join(', ') },
    { label: 'Independent', text: answered && independence(result) },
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

function shellWord(path: string): string {
  if (/^[\w./-]+$/.test(path)) return path;
  // Double quotes are the only kind that sh, PowerShell and cmd all take, but they leave `$` and backticks alive.
  return /[$`"!]/.test(path) ? `'${path.replaceAll("'", "'\\''")}'` : `"${path}"`;
}

function sealed(result: Result): Block[] {
  const path = result.findingsPath ?? '';
  return [
    sentence('Write your own findings to:'),
    literal(path),
    sentence('Then file them and get the merged report:'),
    literal(`adv-review cross-validate ${result.id} ${shellWord(path)}`),
    ...brief(result),
  ];
}

const brief = ({ kind, brief }: Result): Block[] =>
  section(kind === 'ask' ? 'What to do' : 'Brief for your own review', brief ? [{ kind: 'brief', text: brief }] : []);

function findings(result: Result): Block[] {
  const blocks = (all: Finding[]) => all.map((finding): Block => ({ kind: 'finding', finding }));
  const title = result.status === 'degraded' ? 'Findings, unchecked in this run' : 'Findings';
  return [
    ...section(title, blocks(result.findings.filter(counts))),
    ...section('Settled findings', blocks(result.findings.filter((finding) => !counts(finding)))),
  ];
}

function nearMisses({ nearMisses = [], findings, id }: Result): Block[] {
  if (!nearMisses.length) return [];
  const named = (id: string) => `${codeSpan(id)} ${findings.find((finding) => finding.id === id)?.title ?? ''}`;
  const command = codeSpan(`adv-review cross-validate ${id} --same A=B`);
  return section('Near misses', [
    ...list(nearMisses.map(({ external, host }) => ({ text: `${named(external)} ≈ ${named(host)}` }))),
    sentence(`If a pair is one issue, merge it with ${command}. To split a wrong merge, use \`--distinct A=B\`.`),
  ]);
}

function panel({ panel = [] }: Result): Block[] {
  const rows = panel.map((member) => [
    member.reviewer,
    member.model || member.vendor,
    member.verdict ?? 'none',
    member.status === 'degraded' ? '–' : String(member.findings),
    duration(member.ms),
    member.status,
  ]);
  const head = ['Reviewer', 'Model', 'Verdict', 'Findings', 'Time', 'Status'];
  return section('Panel', rows.length ? [{ kind: 'table', rows: [head, ...rows] }] : []);
}

function revision({ revision, revisionApplies, artifact }: Result): Block[] {
  if (!revision?.trim()) return [];
  const isPatch = revisionApplies !== undefined || /^(?:diff --git|@@ -\d)/m.test(revision);
  const check = `Not applied. \`git apply --check\` ${revisionApplies ? 'accepts' : 'rejects'} it.`;
  return section(isPatch ? 'Suggested patch' : `Revised ${artifact}`, [
    ...(revisionApplies === undefined ? [] : [sentence(check)]),
    { kind: 'code', text: revision, language: isPatch ? 'diff' : artifact === 'code' ? '' : 'markdown' },
  ]);
}

/** The warning at the top names only the first few. */
function unconfirmed({ coverage }: Result): Block[] {
  const paths = coverage.unconfirmed.length > UNCONFIRMED_NAMED ? coverage.unconfirmed : [];
  return section('Not known to have been read', list(paths.map((path) => ({ text: codeSpan(path) }))));
}

function skipped({ coverage }: Result): Block[] {
  const groups = groupsOf(coverage.skipped, ({ reason }) => reason);
  const items = groups.slice(0, SKIPPED_NAMED).map((group) => {
    const paths = group.map(({ path }) => codeSpan(path));
    return { text: `${group[0].reason}: ${folded(paths, SKIPPED_NAMED)}` };
  });
  const rest = groups.slice(SKIPPED_NAMED).flat().length;
  if (rest) items.push({ text: `${rest} more for other reasons; \`--json\` lists them all` });
  return section(`Skipped: ${plural(coverage.skipped.length, 'file')}`, list(items));
}

function answer(result: Result): Block[] {
  const { answer = '', sources = [], bestOf } = result;
  const others = bestOf?.candidates.filter((_, index) => index !== (bestOf.pick ?? 0)) ?? [];
  return [
    { kind: 'answer', text: answer },
    ...section('Why this one', bestOf?.reason ? [{ kind: 'summary', text: bestOf.reason }] : []),
    ...section('Sources', sources.length ? [{ kind: 'sources', sources }] : []),
    ...section('Patch, not applied', patch(result)),
    // With a pick, they would only fill the host's context. `--json` has them.
    ...section(
      'The other answers',
      bestOf?.pick === null
        ? others.flatMap((other): Block[] => [
            sentence(`${answererName(other)}:`),
            { kind: 'answer', text: other.answer },
          ])
        : list(others.map((other) => ({ text: `${answererName(other)}: in full under \`--json\`` }))),
    ),
  ];
}

function patch({ patch, patchPath, root = '.', attempts }: Result): Block[] {
  if (!patch) return patch === undefined ? [] : [sentence('No file was changed.')];
  const code: Block = { kind: 'code', text: patch, language: 'diff' };
  if (!patchPath) return [code];
  const writer = attempts.find(({ outcome }) => outcome === 'ok')?.vendor ?? UNKNOWN_VENDOR;
  return [
    sentence('Have another vendor review it:'),
    literal(`adv-review review ${shellWord(patchPath)}${writer === UNKNOWN_VENDOR ? '' : ` --author ${writer}`}`),
    sentence('Apply it:'),
    // From a subfolder, git would silently leave out the files that lie outside it.
    literal(`git -C ${shellWord(root)} apply ${shellWord(patchPath)}`),
    code,
  ];
}
