// GitHub documents no format for Copilot's review. These are the layouts that it has had on public pull requests.
import { type Fields, toClaim } from '../../findings/claim.ts';
import type { LineComment, Review } from '../../forges/github/pull.ts';

/** The account that is asked, and that signs the review. Its inline comments are signed `Copilot`. */
export const COPILOT_LOGIN = 'copilot-pull-request-reviewer[bot]';

export const isCopilots = ({ user }: Review): boolean => user?.login === COPILOT_LOGIN;

/** What the body of a Copilot review says. */
interface Overview {
  /** Its words, when it reviewed nothing. */
  refusal?: string;
  /** Why it cannot be taken for a review of every file. */
  gap?: string;
  /** How many files it says that it reviewed. */
  reviewed?: number;
  /** Its heading, when that is anything but approval. */
  objection?: string;
  summary: string;
  /** The comments that it lists as open, earlier rounds' too, by id. The older layout has no such list. */
  listed?: Map<number, { title: string; severity: string }>;
  /** The findings that have no comment of their own. */
  unthreaded: Fields[];
  /** How many findings it says there are. */
  announced: number;
}

const REFUSAL = /^Copilot (?:encountered an error and )?(?:was unable|was ?n.t able|is unable) to review.*/im;
const FILES = /^Copilot reviewed (\d+) out of (\d+) changed files|\*\*Files reviewed:\*\* (\d+)\/(\d+)/im;
const VERDICT = /^### (🟢|🟡|🔵|🟠|🔴) *(.+)/mu;
const SECTION = /<summary>(?:<strong>)?([^<]+)(?:<\/strong>)?<\/summary>|^### (.+)/gm;
const OPEN = /^Open \(\d+\)|^\d+ open /i;
const UNTHREADED = /^(?:\d+ )?(?:comments? suppressed|suppressed comments?|previously missed)/i;
// The pattern is slow on a long line. A comment that is passed over is still announced, so it counts as missing.
const LISTED = /^- (?=.{0,3000}$)(?:.*alt="(\w+) severity".*<\/picture>)? *\[(.*)\]\(\S*#discussion_r(\d+)\)/gm;
const BOLD_ENTRY = /^\*\*(.+:\d+)\*\* *\n\* /m;
const SEVERITY = /alt="(\w+) severity"/;

export function readOverview(raw: string): Overview {
  // Paths have a zero-width space after each slash.
  const body = raw.replace(/\r|\u200b/g, '');
  const verdict = VERDICT.exec(body);
  const [reviewed, changed] = FILES.exec(body)?.slice(1).filter(Boolean).map(Number) ?? [];
  const sections = sectionsOf(body);
  const open = sections.filter(({ title }) => OPEN.test(title));
  const unthreaded = sections.filter(({ title }) => UNTHREADED.test(title));
  const generated = Number(
    / and generated (\d+) comment|\*\*Comments generated:\*\* (\d+)/.exec(body)?.slice(1).join('') ?? 0,
  );
  const listed = open.flatMap(({ text }) => [...text.matchAll(LISTED)]);

  const leftOut = sections.some(({ title }) => /^Files not reviewed/i.test(title));
  const gap =
    reviewed !== changed
      ? `Copilot reviewed ${reviewed} of ${changed} changed files.`
      : leftOut
        ? 'Copilot left some files out.'
        : changed === undefined && !verdict
          ? 'Copilot did not say that it reviewed every file.'
          : undefined;
  const prose = body.slice(verdict ? verdict.index + verdict[0].length : 0).split('\n');
  return {
    refusal: REFUSAL.exec(body)?.[0],
    gap,
    reviewed,
    objection: verdict && verdict[1] !== '🟢' ? verdict[2] : undefined,
    summary: prose.find((line) => /^[^\s#<>|]/.test(line)) ?? '',
    listed: body.includes('<!-- ccr-overview-v2 -->')
      ? new Map(listed.map(([, severity = '', title = '', id]) => [Number(id), { title, severity }]))
      : undefined,
    unthreaded: unthreaded.flatMap(entriesOf),
    announced: Math.max(generated, countIn(open)) + countIn(unthreaded),
  };
}

/**
 * All that Copilot holds against the commit. Asked again, it does not repeat itself, so its earlier comments count too:
 * those that it lists as open or, without such a list, those whose line has not changed.
 */
export async function claimsOf(review: Review, overview: Overview, reviews: Review[], comments: LineComment[]) {
  const { listed, objection, summary } = overview;
  const earlier = new Set(reviews.filter((each) => isCopilots(each) && each.id < review.id).map(({ id }) => id));
  const threads = comments.filter((comment) => !comment.in_reply_to_id);
  const stated = threads.filter((each) => each.pull_request_review_id === review.id || listed?.has(each.id));
  const standing = listed ? [] : threads.filter((each) => each.line && earlier.has(each.pull_request_review_id ?? 0));

  const fieldsOf = (comment: LineComment): Fields => ({
    severity: /^\[nitpick]/i.test(comment.body) ? 'P3' : '',
    title: /^.{1,200}?(?=\.(?:\s|$))/.exec(comment.body)?.[0],
    ...listed?.get(comment.id),
    file: comment.path,
    line:
      comment.pull_request_review_id === review.id ? comment.original_line : (comment.line ?? comment.original_line),
    // A comment's hunk ends on its line.
    quote: /\n.(.*)$/.exec(comment.diff_hunk.trimEnd())?.[1],
    problem: comment.body,
  });
  const fields = [...[...stated, ...standing].map(fieldsOf), ...overview.unthreaded];
  if (objection && fields.length === 0) fields.push({ title: objection, problem: summary });
  const claims = await Promise.all(fields.map((each) => toClaim(each)));
  return { claims, missing: Math.max(0, overview.announced - stated.length - overview.unthreaded.length) };
}

interface Section {
  title: string;
  text: string;
}

function sectionsOf(body: string): Section[] {
  const heads = [...body.matchAll(SECTION)];
  return heads.map((head, index) => ({
    title: head[1] ?? head[2] ?? '',
    text: body.slice(head.index + head[0].length, heads[index + 1]?.index),
  }));
}

const countIn = (sections: Section[]) => sections.reduce((sum, { title }) => sum + Number(/\d+/.exec(title) ?? 0), 0);

function entriesOf({ title: section, text }: Section): Fields[] {
  const nested = text.split('</details>').slice(0, -1).flatMap(nestedEntry);
  if (nested.length > 0) return nested;
  const doubted = /low confidence/i.test(section) && { severity: 'P2', confidence: 'low' };
  const [, ...parts] = text.split(BOLD_ENTRY);
  return parts.flatMap((file, index) => {
    if (index % 2 === 1) return [];
    const [problem, quote] = (parts[index + 1]?.split('</details>')[0] ?? '').split(/^```.*\n?/m);
    return { file, problem, quote, ...doubted };
  });
}

/** An entry that is folded under its severity's picture and its title. */
function nestedEntry(text: string): Fields[] {
  const [head = '', ...rest] = text.split('</summary>');
  const severity = SEVERITY.exec(head)?.[1];
  const [, ...afterPicture] = head.split('</picture>');
  if (!severity || afterPicture.length === 0 || rest.length === 0) return [];
  const [, file, problem] = /^\s*(?:`(.+)`\n)?([\s\S]*)/.exec(rest.join('</summary>')) ?? [];
  return [{ severity, title: afterPicture.at(-1), file, problem }];
}
