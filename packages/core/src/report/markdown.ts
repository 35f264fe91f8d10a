import { counts } from '../findings/verdict.ts';
import type { Finding, Result } from '../model/result.ts';
import { clean } from '../system/controls.ts';
import type { Block, Hints } from './blocks.ts';
import { answerText, blockQuote, blockText, codeSpan, fenced, inlineText, tableCell, webLink } from './escape.ts';
import { bareAnswer } from './facts.ts';
import { details, frameLines, locationOf, proofOf, settlement, standing, tagOf } from './finding-facts.ts';
import { outline } from './outline.ts';

/** Claude Code cuts the middle out of a longer output. */
const HOST_LIMIT = 10_000;

/** Ends with a line end, except for a critique's answer, which is untouched. */
export function renderMarkdown(result: Result, hints?: Hints): string {
  const answer = bareAnswer(result);
  if (answer !== undefined) return answer;
  const blocks = outline(result, 'first', hints);
  const parts = blocks.map(renderBlock);
  const open = blocks.flatMap((block) => (block.kind === 'finding' && counts(block.finding) ? block : []));
  if (open.length > 1 && parts.join('\n\n').length >= HOST_LIMIT) {
    const body = blocks.findIndex((block) => block.kind === 'summary' || block.kind === 'finding');
    // Above the heading of that block, where the cut cannot reach.
    parts.splice(body - 1, 0, '## Open findings at a glance', open.map(indexLine).join('\n'));
  }
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

/** One finding, from its heading down. A comment that sits on the cited line needs no `frame`. */
export function renderFinding(finding: Finding, { frame = true, compared = false } = {}): string {
  const location = locationOf(finding);
  const head = [
    `### ${title(finding, compared)}`,
    [location && codeSpan(location), ...standing(finding).map(inlineText)].filter(Boolean).join(' · '),
  ];
  const body = counts(finding)
    ? [
        frame && codeFrame(finding),
        blockText(finding.problem),
        ...details(finding).map(labelled),
        ...proofParagraphs(finding),
      ]
    : [labelled(settlement(finding))];
  return [...head, ...body].filter(Boolean).join('\n\n');
}

const title = (finding: Finding, compared: boolean): string =>
  [finding.severity, tagOf(finding, compared), codeSpan(finding.id), inlineText(finding.title)]
    .filter(Boolean)
    .join(' ');

function indexLine({ finding, compared }: { finding: Finding; compared: boolean }): string {
  const location = locationOf(finding);
  return `- ${title(finding, compared)}${location ? ` · ${codeSpan(location)}` : ''}`;
}

function labelled([label, text]: [string, string]): string {
  return `**${label}:**${clean(text).trim().includes('\n') ? `\n\n${blockText(text)}` : ` ${inlineText(text)}`}`;
}

function proofParagraphs(finding: Finding): string[] {
  const proof = proofOf(finding);
  return proof ? [labelled(proof.row), proof.transcript ? fenced(proof.transcript) : ''] : [];
}

function codeFrame(finding: Finding): string {
  const lines = frameLines(finding).map(({ number, cited, text }) =>
    number ? `${cited ? '>' : ' '} ${number} | ${text}`.trimEnd() : text,
  );
  return lines.length ? fenced(lines.join('\n')) : '';
}

function renderBlock(block: Block): string {
  switch (block.kind) {
    case 'headline':
      return `${block.banner ? '' : '# '}${block.text}${block.detail && `: ${block.detail}`}`;
    case 'heading':
      return `## ${block.text}`;
    case 'sentence':
      return inlineText(block.text);
    case 'warning':
      return `**Warning:** ${inlineText(block.text)}`;
    case 'summary':
      // Set apart, since "approved" in a summary is the reviewer's opinion and not the verdict.
      return blockQuote(block.text);
    case 'answer':
      return `---\n\n${answerText(block.text)}\n\n---`;
    case 'brief':
      return clean(block.text).trim();
    case 'literal':
      return fenced(block.lines.join('\n'));
    case 'code':
      return fenced(block.text, block.language);
    case 'facts':
      return block.rows
        .map(({ label, text, path }) => `- **${label}:** ${path ? codeSpan(text) : inlineText(text)}`)
        .join('\n');
    case 'list':
      return block.items
        .map(({ text, fix }) => `- ${inlineText(text)}${fix ? `\n  - **Fix:** ${inlineText(fix)}` : ''}`)
        .join('\n');
    case 'table': {
      const [head = [], ...rows] = block.rows.map((row) => row.map(tableCell));
      return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
    }
    case 'finding':
      return renderFinding(block.finding, block);
    case 'sources':
      return block.sources.map(({ url, title }, index) => `${index + 1}. ${webLink(url, title)}`).join('\n');
  }
}
