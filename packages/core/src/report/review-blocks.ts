import { counts } from '../findings/verdict.ts';
import type { Finding, Result } from '../model/result.ts';
import { duration, folded, plural } from '../system/units.ts';
import { type Block, type Hints, list, literal, patchBlock, section, sentence } from './blocks.ts';
import { codeSpan } from './escape.ts';
import { groupsOf, UNCONFIRMED_NAMED } from './facts.ts';
import { testOutcome, wereCompared } from './finding-facts.ts';

const SKIPPED_NAMED = 10;

export const reviewBlocks = (result: Result, hints: Hints): Block[] => [
  ...section('Summary', result.summary.trim() ? [{ kind: 'summary', text: result.summary }] : []),
  ...tests(result),
  ...findingBlocks(result),
  ...unpaired(result, hints),
  ...panel(result),
  ...revision(result, hints),
  ...unconfirmed(result),
  ...skipped(result, hints),
];

export function findingBlocks(result: Result): Block[] {
  const compared = wereCompared(result);
  const blocks = (all: Finding[]) => all.map((finding): Block => ({ kind: 'finding', finding, compared }));
  const title = result.status === 'degraded' ? 'Findings, unchecked in this run' : 'Findings';
  return [
    ...section(title, blocks(result.findings.filter(counts))),
    ...section('Open before this change', blocks(result.findings.filter(({ state }) => state === 'inherited'))),
    ...section(
      'Settled findings',
      blocks(result.findings.filter((finding) => !counts(finding) && finding.state !== 'inherited')),
    ),
  ];
}

/** One finding says it for itself. */
function tests({ findings }: Result): Block[] {
  const items = findings.flatMap((finding) => {
    const outcome = testOutcome(finding);
    return outcome ? { text: `${finding.severity} ${finding.title}: ${outcome}` } : [];
  });
  return section('Tests', items.length > 1 ? list(items) : []);
}

/** No matcher knows a cause from its distant effect, and the host is a model that does. */
function unpaired({ nearMisses, findings, id }: Result, hints: Hints): Block[] {
  const has = (origin: Finding['origin']) => findings.some((finding) => counts(finding) && finding.origin === origin);
  if (!nearMisses || (nearMisses.length === 0 && !(has('external-only') && has('host-only')))) return [];
  const named = (id: string) => `${codeSpan(id)} ${findings.find((finding) => finding.id === id)?.title ?? ''}`;
  return section(nearMisses.length > 0 ? 'Near misses' : 'Unpaired findings', [
    ...list(nearMisses.map(({ external, host }) => ({ text: `${named(external)} ≈ ${named(host)}` }))),
    sentence(
      `Is any external-only finding the same issue as a host-only one? Merge each such pair with ${hints.merge(id)}. To split a wrong merge, use ${hints.split}.`,
    ),
  ]);
}

/** Only the findings that a correction of the pairing has changed. */
export function correctionBlocks({ corrected = [], findings }: Result): Block[] {
  const items = findings.flatMap(({ id, severity, origin, title, merged = [] }) => {
    const others = merged.length > 0 ? ` (with ${merged.map((each) => codeSpan(each.id)).join(', ')})` : '';
    return corrected.includes(id)
      ? { text: `${severity} ${codeSpan(`[${origin}]`)} ${codeSpan(id)} ${title}${others}` }
      : [];
  });
  return section('Changed', list(items));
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

function revision({ id, revision, artifact, targetArguments }: Result, hints: Hints): Block[] {
  if (!revision?.trim()) return [];
  const isPatch = artifact === 'code' && /^(?:diff --git|@@)/m.test(revision);
  const canApply = hints.hasShell && id && targetArguments && (isPatch || artifact !== 'code');
  return section(isPatch ? 'Suggested patch' : `Revised ${artifact}`, [
    isPatch ? patchBlock(revision) : { kind: 'code', text: revision, language: artifact === 'code' ? '' : 'markdown' },
    ...(canApply ? [sentence('It is not applied. To apply it:'), literal(`adv-review apply ${id}`)] : []),
  ]);
}

/** The warning at the top names only the first few. */
function unconfirmed({ coverage }: Result): Block[] {
  const paths = coverage.unconfirmed.length > UNCONFIRMED_NAMED ? coverage.unconfirmed : [];
  return section('Not known to have been read', list(paths.map((path) => ({ text: codeSpan(path) }))));
}

function skipped({ coverage }: Result, hints: Hints): Block[] {
  const groups = groupsOf(coverage.skipped, ({ reason }) => reason);
  const items = groups.slice(0, SKIPPED_NAMED).map((group) => {
    const paths = group.map(({ path }) => codeSpan(path));
    return { text: `${group[0].reason}: ${folded(paths, SKIPPED_NAMED)}` };
  });
  const rest = groups.slice(SKIPPED_NAMED).flat().length;
  if (rest) items.push({ text: `${rest} more for other reasons; ${hints.wholeResult} lists them all` });
  return section(`Skipped: ${plural(coverage.skipped.length, 'file')}`, list(items));
}
