import { counts } from '../../findings/verdict.ts';
import type { Draft, Limits } from '../../forges/forge.ts';
import { numberLines } from '../../git/hunks.ts';
import type { Finding, PullRequest, Result } from '../../model/result.ts';
import type { TargetFile } from '../../model/target.ts';
import { blockQuote, codeSpan, inlineText, webLink } from '../../report/escape.ts';
import { answerers, groupsOf, independence, reviewerName, warnings, wasAnswered } from '../../report/facts.ts';
import { locationOf, settlement } from '../../report/finding-facts.ts';
import { renderFinding } from '../../report/markdown.ts';
import { headline } from '../../report/outline.ts';
import { digest } from '../../system/digest.ts';
import { folded, plural } from '../../system/units.ts';
import { markerOf } from './marker.ts';

const LIST_LIMIT = 5000;
const SKIPPED_NAMED = 5;

export interface PublicRun {
  /** Already through `forPublic`. */
  result: Result;
  pr: PullRequest;
  /** The open findings that are already on the pull request, and where. */
  repeated: Map<Finding, string>;
  /** The pull request has another head by now. */
  isOutdated: boolean;
}

/** Equal for two runs that tell a reader the same about the same commit. */
export function outcomeOf({ result, pr }: PublicRun): string {
  const { target, status, verdict, independent, findings, coverage } = result;
  // Ids and wording differ from machine to machine, and a fixed finding is listed for one round only.
  const standing = findings.flatMap((each) =>
    each.state === 'fixed' ? [] : `${counts(each)} ${each.severity} ${each.file}`,
  );
  return digest(pr.head, target, status, verdict, independent, standing.sort(), coverage.unconfirmed);
}

/** One review, and further ones only for findings that its body cannot hold. */
export function compose(run: PublicRun, limits: Limits, anchorOf: (finding: Finding) => Anchor | undefined): Draft[] {
  const { result, repeated } = run;
  const comments: Draft['comments'] = [];
  const { text, detail } = headline(result);
  const heading = `## adv-review: ${text} · ${detail}`;
  let page = { findings: [] as Finding[], text: [heading, ...overview(run)].filter(Boolean).join('\n\n') };
  const pages = [page];
  const bodyOf = ({ findings, text }: typeof page) => `${markerOf(findings, outcomeOf(run))}\n${text}`;

  for (const finding of result.findings.filter((each) => counts(each) && !repeated.has(each))) {
    const anchor = comments.length < limits.lineComments && anchorOf(finding);
    if (anchor) {
      comments.push({ ...anchor, body: `${markerOf([finding])}\n${renderFinding(finding, { frame: false })}` });
      continue;
    }
    const rendered = renderFinding(finding);
    const longer = { findings: [...page.findings, finding], text: `${page.text}\n\n${rendered}` };
    if (bodyOf(longer).length <= limits.bodyLength) Object.assign(page, longer);
    else {
      page = { findings: [finding], text: `${heading} (continued)\n\n${rendered}` };
      pages.push(page);
    }
  }
  return pages.map((each, index) => ({ body: bodyOf(each), comments: index === 0 ? comments : [] }));
}

type Anchor = Omit<Draft['comments'][number], 'body'>;

/** Where in the diff a finding's comment can sit. A forge may refuse a whole review for one line outside it. */
export function anchorOf({ file, line, quote }: Finding, files: TargetFile[]): Anchor | undefined {
  if (file === null || line === null) return undefined;
  const hunks = files.find(({ path }) => path === file)?.hunks ?? [];
  const cited = hunks.flatMap(numberLines).flatMap((each) => (each.number === line ? each.line : []));
  const removed = cited.findLast((text) => text[0] === '-');
  const present = cited.findLast((text) => text[0] !== '-');
  const isQuoted = (text = '') => {
    const code = text.slice(1).trim();
    return code !== '' && quote.trim() !== '' && (quote.includes(code) || code.includes(quote.trim()));
  };
  if (removed && !isQuoted(present) && (isQuoted(removed) || (!quote.trim() && !present))) {
    return { path: file, line, side: 'old' };
  }
  return present === undefined ? undefined : { path: file, line, side: 'new' };
}

/** A failed tool's own words stay out: they can name accounts, gateways and folders. */
function overview({ result, repeated, isOutdated }: PublicRun): string[] {
  const cautions = [
    ...(isOutdated ? ['Commits pushed since this review were not reviewed.'] : []),
    ...warnings(result),
  ];
  const failed = result.attempts.flatMap((each) =>
    each.outcome === 'ok' ? [] : `${reviewerName(each)}: ${each.outcome}`,
  );
  const skipped = groupsOf(result.coverage.skipped, ({ reason }) => reason).map((group) => {
    const paths = group.map(({ path }) => codeSpan(path));
    return `Skipped (${group[0].reason}): ${folded(paths, SKIPPED_NAMED)}`;
  });
  const independent = wasAnswered(result) && independence(result);
  const facts = [
    `Target: ${result.target}`,
    ...answerers(result).map((who) => `Answered by: ${who}`),
    ...(independent ? [`Independent: ${independent}`] : []),
    ...(failed.length > 0 ? [`Failed: ${[...new Set(failed)].join(', ')}`] : []),
    ...result.notes,
    ...skipped,
  ];
  const earlier = [...repeated].map(([finding, url]) => `${titled(finding)} · ${webLink(url, 'comment')}`);
  const settled = result.findings
    .filter((finding) => !counts(finding))
    .map((finding) => `${titled(finding)} · ${inlineText(settlement(finding).join(': '))}`);
  return [
    list(cautions.map((text) => `**Warning:** ${inlineText(text)}`)),
    result.summary.trim() && blockQuote(result.summary),
    list(facts.map(inlineText)),
    earlier.length > 0 ? `**Raised before, and still open**\n\n${list(earlier)}` : '',
    settled.length > 0 ? `**Settled**\n\n${list(settled)}` : '',
  ];
}

function titled(finding: Finding): string {
  const location = locationOf(finding);
  return `${finding.severity} ${inlineText(finding.title)}${location ? ` · ${codeSpan(location)}` : ''}`;
}

function list(items: string[]): string {
  let length = 0;
  const kept = items.filter((item) => {
    length += item.length + 3;
    return length <= LIST_LIMIT;
  });
  const rest = items.length - kept.length;
  return [...kept, ...(rest > 0 ? [`${plural(rest, 'more line')}, too long to show`] : [])]
    .map((item) => `- ${item}`)
    .join('\n');
}
