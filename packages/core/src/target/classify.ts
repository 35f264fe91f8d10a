import type { Artifact } from '@adv-review/adapters/types';

const PROMPT_PATH =
  /(^|[/\\])((SKILL|AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md|\.(cursor|windsurf|cline)rules|([^/\\]*[._-])?prompt\.(md|txt))$|\.(mdc|prompt)$|(^|[/\\])(prompts|\.claude[/\\](agents|commands))[/\\][^/\\]+\.(md|txt)$/i;
const PLAN_PATH = /(^|[/\\._ -])(plans?|design|proposal|rfcs?|adrs?|specs?|roadmap|prd)([/\\._ -]|$)/i;
const PROSE_PATH = /(\.(md|markdown|mdx|txt|rst|adoc|org)|(^|[/\\])[^./\\]*)$/i;

const DIFF = /^(diff --(git|cc) |--- .*\n\+\+\+ .*\n@@|@@ -\d+(,\d+)? \+\d+(,\d+)? @@)/m;
const FENCED = /^(`{3,}|~{3,}).*\n[\s\S]*?(^\1|$(?![\s\S]))/gm;
const ASKS_FOR_REVIEW = /\b(review(er|ing)?|critique|audit|red[- ]team)\b/i;
const NAMES_SUBJECT =
  /\b(?:review(?:ing)?|critique|audit|red[- ]team|attack|evaluate|assess)(?: of)? (?:this|these|the|my|our|an?)(?: [\w-]+){0,3}? (plan|design|proposal|spec|rfc|prompt|skill|diff|patch|code|changes?|pull request)\b|^<(plan|prompt|skill|diff|patch|code)>|^(?:#+ |-+ ?|=+ ?)?(?:the )?(plan|prompt|skill|diff|patch|code)(?: (?:to|under) review\b|:$)/im;
const SKILL_FRONT_MATTER = /^---\n(?=(?:.+\n){0,20}?name:)(?=(?:.+\n){0,20}?description:)/;
const ADDRESSES_MODEL = /^(#+ .*\n+)?(you are|you're|act as|your (role|job|task) is)\b|^(#+ |<)system[ _]?(prompt)?\b/i;
const PLAN_TITLE = /^(#+ |\*\*)?(.{0,60}\b(plan|proposal|rfc|design doc(ument)?|roadmap)\b[^;{(=\n]{0,80})$/i;
const OWN_PLAN_TITLE = /^(#+ |\*\*)?(?!review)(\w+ )?(plan|proposal|rfc)\**(:| [-–—] |$)/i;
const PLAN_HEADING =
  /^(#+ |\*\*)?(\d+\. )?(plan|goals?|non-goals|steps?|phase|milestones?|approach|roll-?out|rollback|risks?|implementation|timeline|success criteria|open questions|verification|tasks)\b[^;{(=\n]{0,60}$/gim;
const STEP = /^ {0,3}(\d+[.)]|[-*] \[[ x]\]) \S/gm;
const CODE_LINE = /[;{}]$|^\s*(def|class|import|from \S+ import|func|fn|const|let|return|package)\b|^#!|^\s*[\w.]+ = /;

/** Which kind of review suits the text. Code, when that is unclear. */
export function classifyText(text: string, path?: string): Artifact {
  if (path && PROMPT_PATH.test(path)) return 'prompt';
  if (path && !PROSE_PATH.test(path)) return 'code';
  const start = text.slice(0, 50_000).trimStart();
  if (SKILL_FRONT_MATTER.test(start)) return 'prompt';

  const unfenced = start.replace(FENCED, '');
  const diffAt = unfenced.search(DIFF);
  const prose = diffAt < 0 ? unfenced : unfenced.slice(0, diffAt);
  const lines = prose.split('\n').filter((line) => line.trim());
  const title = lines[0] ?? '';
  if (/^(commit|From) [0-9a-f]{7}/.test(title)) return 'code';
  const codeLines = lines.filter((line) => CODE_LINE.test(line)).length;
  if (codeLines > lines.length / 4) return 'code';

  if (diffAt < 0 && OWN_PLAN_TITLE.test(title)) return 'plan';
  const isWrapper = ASKS_FOR_REVIEW.test(prose.slice(0, 600));
  const subject = (isWrapper && NAMES_SUBJECT.exec(prose)?.slice(1).find(Boolean)) || '';
  const hasPlanTitle = PLAN_TITLE.test(title) && !ASKS_FOR_REVIEW.test(title);
  if (diffAt < 0 && hasPlanTitle && title.startsWith('#')) return 'plan';
  if (/prompt|skill/i.test(subject)) return 'prompt';
  // A plan may sketch a hunk, but only a real change has git's header.
  if (isWrapper && /^diff --git /m.test(start)) return 'code';
  if (/plan|design|proposal|spec|rfc/i.test(subject)) return 'plan';
  if (diffAt >= 0 || (isWrapper && DIFF.test(start))) return 'code';
  if (isWrapper && start.split('\n').some((line) => line[0] === '#' && OWN_PLAN_TITLE.test(line))) return 'plan';
  if (subject) return 'code';

  const hasPlanHeadings = (prose.match(PLAN_HEADING)?.length ?? 0) >= 2;
  if (ADDRESSES_MODEL.test(start) && !(isWrapper && hasPlanHeadings)) {
    return isWrapper && (unfenced !== start || codeLines >= 2) ? 'code' : 'prompt';
  }
  const hasSteps = (prose.match(STEP)?.length ?? 0) >= 2;
  const hasPlanPath = PLAN_PATH.test(path?.split(/[/\\]/).slice(-2).join('/') ?? '');
  return hasPlanTitle || hasPlanPath || hasPlanHeadings || hasSteps ? 'plan' : 'code';
}
