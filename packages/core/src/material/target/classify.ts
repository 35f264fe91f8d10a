import type { Artifact } from '@adv-review/adapters/types';

const PROMPT_PATH =
  /(^|[/\\])((SKILL|AGENTS|CLAUDE|GEMINI|copilot-instructions)\.md|\.(cursor|windsurf|cline)rules|([^/\\]*[._-])?prompt\.(md|txt))$|\.(mdc|prompt)$|(^|[/\\])(prompts|\.claude[/\\](agents|commands))[/\\][^/\\]+\.(md|txt)$/i;
const PLAN_PATH = /(^|[/\\._ -])(plans?|design|proposal|rfcs?|adrs?|specs?|roadmap|prd)([/\\._ -]|$)/i;
const PROSE_PATH = /(\.(md|markdown|mdx|te?xt|rst|a(scii)?doc|org|tex|typ)|(^|[/\\])[^./\\]*)$/i;
const MARKUP_PATH = /\.(md|markdown|mdx|rst|a(scii)?doc|org|tex|typ)$/i;

const DIFF = /^(diff --(git|cc) |--- .*\n\+\+\+ .*\n@@|@@ -\d+(,\d+)? \+\d+(,\d+)? @@)/m;
const FENCED = /^(`{3,}|~{3,}).*\n[\s\S]*?(^\1|$(?![\s\S]))/gm;
const ASKS_FOR_REVIEW = /\b(review(er|ing)?|critique|audit|red[- ]team)\b/i;
const NAMES_SUBJECT =
  /\b(?:review(?:ing)?|critique|audit|red[- ]team|attack|evaluate|assess)(?: of)? (?:this|these|the|my|our|an?)(?: [\w-]+){0,3}? (plan|design|proposal|spec|rfc|prompt|skill|diff|patch|code|changes?|pull request)\b|^<(plan|prompt|skill|diff|patch|code)>|^(?:#+ |-+ ?|=+ ?)?(?:the )?(plan|prompt|skill|diff|patch|code)(?: (?:to|under) review\b|:$)/im;
const SKILL_FRONT_MATTER = /^---\n(?=(?:.+\n){0,20}?name:)(?=(?:.+\n){0,20}?description:)/;
const ADDRESSES_MODEL = /^(#+ .*\n+)?(you are|you're|act as|your (role|job|task) is)\b|^(#+ |<)system[ _]?(prompt)?\b/i;
/** "You are" in other languages. */
const ADDRESSES_MODEL_ABROAD =
  /^(#+ .*\n+)?((du bist|sie sind|tu es|vous êtes|(tú )?eres|usted es|actúa como|você é|(tu )?sei (un[oa]?|il|la)|je bent|jij bent|du [eä]r|jesteś|jsi|bạn là|(kamu|anda) adalah|ты|вы|ти|أنت|אתה|आप एक|당신은|너는)(?!\p{L})|[你您](是|将扮演)|あなたは|คุณคือ)/iu;
const GIVES_ORDER = /(^\W*|[.:!?,] |\b(please|you|to|and) )(\w+ly )?(review|critique|audit|red[- ]team)\b/im;
const PLAN_TITLE = /^(#+ |\*\*)?(.{0,60}\b(plan|proposal|rfc|design doc(ument)?|roadmap)\b[^;{(=\n]{0,80})$/i;
const OWN_PLAN_TITLE = /^(#+ |\*\*)?(?!review)(\w+ )?(plan|proposal|rfc)\**(:| [-–—] |$)/i;
const PLAN_HEADING =
  /^(#+ |\*\*)?(\d+\. )?(plan|goals?|non-goals|steps?|phase|milestones?|approach|roll-?out|rollback|risks?|implementation|timeline|success criteria|open questions|verification|tasks)\b[^;{(=\n]{0,60}$/gim;
const STEP = /^ {0,3}(\d+[.)]|[-*] \[[ x]\]) \S/gm;
const CODE_LINE = /[;{}]$|^\s*(def|class|import|from \S+ import|func|fn|const|let|return|package)\b|^#!|^\s*[\w.]+ = /;

const SYMBOL = /[{}=<>$_|\\*[\]]|\w\(|--\w/g;
const NOT_WORDS = /`[^`\n]*`|!?\[(?=[^\n]{0,300}\]\()|\]\([^)\n]{0,500}\)|\bhttps?:\S+|\*\*|^\s*(>|[-*+]( \[.\])?) /gm;
const BLOCK_COMMENT = /^[ \t]*\/\*[\s\S]*?(\*\/|$(?![\s\S]))/gm;
const SETTING = /^\s*(- )?("[^"]+"|[a-z][\w.-]*)(:( |$)| = )/;
const SENTENCE =
  /[\p{L})]\p{Sentence_Terminal}(\s|$)|[^\P{L}\0-\x7f]{4}|^(\s*[-*+] )?\p{Lu}\p{Ll}*( [\p{Ll}\p{N}'’,-]+){2}/mu;

/** By shape, so in any language: most of the text is paragraphs with sentences and few of code's symbols. */
function isProse(text: string): boolean {
  const lines = text.split('\n').filter((line) => /^\s*[^\s#]/.test(line));
  if (lines.filter((line) => SETTING.test(line)).length > lines.length / 3) return false;
  let balance = 0;
  // A heading cannot be told from a comment, and a table may stand in either.
  for (const paragraph of text
    .replace(BLOCK_COMMENT, '')
    .replace(/^[ \t]*(#|\/\/|--|\|).*/gm, '')
    .split(/\n\s*\n/)) {
    const words = paragraph.replace(NOT_WORDS, '').trim();
    const isPlain = (words.match(SYMBOL)?.length ?? 0) * 40 <= words.length && SENTENCE.test(words);
    balance += isPlain ? words.length : -words.length;
  }
  return balance > 0;
}

/** Which kind of review suits the text. Prose is a plan, unless it is a prompt or asks for a review of code. */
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
  const hasSubheadings = /^# \S/m.test(prose) && /\n\n## \S/.test(prose) && !lines.some((line) => SETTING.test(line));
  const isDocument =
    MARKUP_PATH.test(path ?? '') || isProse(prose) || (hasSubheadings && codeLines <= lines.length / 10);
  if (codeLines > lines.length / 4 && !isDocument) return 'code';

  if (diffAt < 0 && OWN_PLAN_TITLE.test(title)) return 'plan';
  const addressesModel = ADDRESSES_MODEL.test(start) || ADDRESSES_MODEL_ABROAD.test(start);
  const hasSections = (prose.match(/^#+ |^(={3,}|-{3,})$/gm)?.length ?? 0) >= 2;
  const opening = prose.slice(0, 600);
  // A document may well speak of reviews without asking for one.
  const isWrapper = ASKS_FOR_REVIEW.test(opening) && (addressesModel || !hasSections || GIVES_ORDER.test(opening));
  const wrapsCode = !hasSections && unfenced.length < start.length / 2;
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
  const asksAboutCode = isWrapper ? unfenced !== start || codeLines >= 2 : wrapsCode && !ADDRESSES_MODEL.test(start);
  if (addressesModel && !(isWrapper && hasPlanHeadings)) return asksAboutCode ? 'code' : 'prompt';
  const hasSteps = (prose.match(STEP)?.length ?? 0) >= 2;
  const hasPlanPath = PLAN_PATH.test(path?.split(/[/\\]/).slice(-2).join('/') ?? '');
  if (hasPlanTitle || hasPlanPath || hasPlanHeadings || hasSteps) return 'plan';
  return isDocument && !asksAboutCode ? 'plan' : 'code';
}
