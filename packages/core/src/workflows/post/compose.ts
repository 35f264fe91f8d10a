import { counts } from '../../findings/verdict.ts';
import type { Dialect, LineComment, Position } from '../../forges/forge.ts';
import { short } from '../../git/revisions.ts';
import type { Finding, PullRequest, Result } from '../../model/result.ts';
import { blockQuote, codeSpan, inlineText, webLink } from '../../report/escape.ts';
import { answerers, groupsOf, independence, reviewerName, warnings, wasAnswered } from '../../report/facts.ts';
import { locationOf, settlement, wereCompared } from '../../report/finding-facts.ts';
import { renderFinding } from '../../report/markdown.ts';
import { headline } from '../../report/outline.ts';
import { digest } from '../../system/digest.ts';
import { folded, plural } from '../../system/units.ts';
import { inDialect } from './dialect.ts';
import { markerOf, type PostedGist } from './marker.ts';
import type { Suggestion } from './suggestions.ts';

const LIST_LIMIT = 5000;
const SKIPPED_NAMED = 5;
const MOST_SETTLED = 200;
const SUPERSEDED =
  'A later run has posted already, so this one gives no verdict. What it found was not known to that run.';
const LEDGER_ALONE = 'adv-review keeps its ledger in this comment. Please do not edit it.';

export interface PublicRun {
  /** Already through `forPublic`. */
  result: Result;
  pr: PullRequest;
  /** The open findings that are already on the pull request, and where. */
  repeated: Map<Finding, PostedGist>;
  /** Blockers on the pull request that this run knew nothing of. */
  unheard?: PostedGist[];
  /** The ids of the posted findings that it has settled. */
  settled?: string[];
  /** Of the changed files, where a ledger goes with the post. */
  versions?: Map<string, string>;
  /** The pull request has another head by now. */
  isOutdated: boolean;
  /** A later run has posted its verdict. */
  isSuperseded?: boolean;
}

/** Equal for two runs that tell a reader the same about the same commit. */
export function outcomeOf({ result, pr, unheard = [] }: PublicRun): string {
  const { target, status, verdict, independent, findings, coverage } = result;
  // Ids and wording differ from machine to machine, and a fixed finding is listed for one round only.
  const standing = findings.flatMap((each) =>
    each.state === 'fixed' ? [] : `${counts(each)} ${each.severity} ${each.file}`,
  );
  standing.push(...unheard.map(({ id }) => id));
  return digest(pr.head, target, status, verdict, independent, standing.sort(), coverage.unconfirmed);
}

/** A comment on a line. One without a finding holds a further part of a fix. */
export interface LineDraft extends LineComment {
  finding?: Finding;
}

/** The comments for the findings that are new to the pull request and have a place in its diff. */
export function composeLineComments(
  run: PublicRun,
  dialect: Dialect,
  placeOf: (finding: Finding) => Position | undefined,
  suggestions = new Map<Finding, Suggestion[]>(),
): LineDraft[] {
  const drafts: LineDraft[] = [];
  const offered = new Set<Suggestion>();
  const withFix = ({ markdown, ...position }: Suggestion, text: string) => ({
    ...position,
    body: `${text}\n\n${markdown}`,
  });
  for (const finding of unposted(run)) {
    const room = dialect.lineComments - drafts.length;
    // The scan finds a credential again by itself.
    const version = finding.origin === 'local' ? undefined : run.versions?.get(finding.file ?? '');
    const text = `${markerOf([finding], { version })}\n${inDialect(renderFinding(finding, { frame: false, compared: wereCompared(run.result) }), dialect)}`;
    const parts = suggestions.get(finding)?.filter((part) => !offered.has(part)) ?? [];
    const [main, ...others] = parts.length <= room ? parts : [];
    const position = room > 0 && placeOf(finding);
    if (main) {
      const more = others.length > 0 ? `\n\nThis fix has ${plural(parts.length, 'part')}. Commit them together.` : '';
      const lead = `${markerOf([])}\nPart of the fix for ${codeSpan(finding.id)}.`;
      drafts.push({ ...withFix(main, text + more), finding }, ...others.map((part) => withFix(part, lead)));
      for (const part of parts) offered.add(part);
    } else if (position) drafts.push({ ...position, body: text, finding });
  }
  return drafts;
}

/** One post, and further ones only for what it cannot hold. The last leaves `ledgerLength` characters free. */
export function composeBodies(run: PublicRun, dialect: Dialect, placed: LineDraft[], ledgerLength = 0): string[] {
  const { result, pr, isSuperseded } = run;
  const heading = `## adv-review: ${titleOf(run)}`;
  const settled = run.settled?.slice(0, MOST_SETTLED);
  const facts = isSuperseded
    ? {}
    : { outcome: outcomeOf(run), head: pr.head, at: Date.parse(result.startedAt), settled };
  const opening = isSuperseded ? [SUPERSEDED] : overview(run);
  let page = {
    findings: [] as Finding[],
    text: inDialect([heading, ...opening].filter(Boolean).join('\n\n'), dialect),
  };
  const pages = [page];
  const bodyOf = ({ findings, text }: typeof page, hasLedger?: true) =>
    `${markerOf(findings, { ...facts, hasLedger })}\n${text}`;

  for (const finding of unposted(run).filter((each) => !placed.some((draft) => draft.finding === each))) {
    const rendered = inDialect(renderFinding(finding, { compared: wereCompared(result) }), dialect);
    const longer = { findings: [...page.findings, finding], text: `${page.text}\n\n${rendered}` };
    if (bodyOf(longer).length <= dialect.bodyLength) Object.assign(page, longer);
    else {
      page = { findings: [finding], text: `${heading} (continued)\n\n${rendered}` };
      pages.push(page);
    }
  }
  if (ledgerLength === 0) return pages.map((each) => bodyOf(each));
  if (bodyOf(page, true).length + ledgerLength > dialect.bodyLength) pages.push({ findings: [], text: LEDGER_ALONE });
  return pages.map((each, index) => bodyOf(each, index === pages.length - 1 || undefined));
}

function titleOf({ result, pr, isSuperseded, unheard = [] }: PublicRun): string {
  if (isSuperseded) return `findings of an earlier run, on ${short(pr.head)}`;
  if (result.verdict === 'SHIP' && unheard.length > 0)
    return `REVIEW_NEEDED · no new blocker, and no word on ${plural(unheard.length, 'earlier one')}`;
  const { text, detail } = headline(result);
  return `${text} · ${detail}`;
}

const unposted = ({ result, repeated }: PublicRun) =>
  result.findings.filter((each) => counts(each) && !repeated.has(each));

/** A failed tool's own words stay out: they can name accounts, gateways and folders. */
function overview({ result, repeated, unheard = [], isOutdated }: PublicRun): string[] {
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
  const linked = (finding: Titled, url: string) => `${titled(finding)} · ${webLink(url, 'comment')}`;
  const earlier = [...repeated].map(([finding, { url }]) => linked(finding, url));
  const unknown = unheard.map((gist) => linked(gist, gist.url));
  const settled = result.findings
    .filter((finding) => !counts(finding))
    .map((finding) => `${titled(finding)} · ${inlineText(settlement(finding).join(': '))}`);
  return [
    list(cautions.map((text) => `**Warning:** ${inlineText(text)}`)),
    result.summary.trim() && blockQuote(result.summary),
    list(facts.map(inlineText)),
    earlier.length > 0 ? `**Raised before, and still open**\n\n${list(earlier)}` : '',
    unknown.length > 0 ? `**Raised before, and not known to this run**\n\n${list(unknown)}` : '',
    settled.length > 0 ? `**Settled**\n\n${list(settled)}` : '',
  ];
}

type Titled = Pick<PostedGist, 'severity' | 'title' | 'file' | 'line'>;

function titled(finding: Titled): string {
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
