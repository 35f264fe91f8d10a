import type { Block, Context, Result } from '@adv-review/core';
import { bareAnswer, clean, headline, oneLine, outline, webAddress } from '@adv-review/core';
import type { Capabilities } from './capabilities.ts';
import { findingLines } from './finding.ts';
import { alignColumns, hanging, padded, widthOf, wrap } from './layout.ts';
import { Pen } from './pen.ts';

type Of<Kind> = Extract<Block, { kind: Kind }>;

const TONE_COLORS = { good: 'green', caution: 'yellow', bad: 'red', neutral: 'blue' } as const;
/** Longer lines are hard to read, and shorter ones have no room for a gutter. */
const [NARROWEST, WIDEST] = [24, 110];
const SCREENFUL = 40;
const LABEL_WIDTH = 13;

export function renderTerminal(result: Result, capabilities: Capabilities, env?: Context['env']): string {
  const answer = bareAnswer(result);
  if (answer !== undefined) return clean(answer).replace(/\n?$/, '\n');
  const pen = new Pen(capabilities, env);
  const columns = Math.min(Math.max(capabilities.columns, NARROWEST), WIDEST);
  const lines: string[] = [];
  let previous: Block | undefined;
  for (const block of outline(result, 'last')) {
    if (previous && !sitsRightUnder(block, previous)) lines.push('');
    for (const line of blockLines(block, result, pen, columns)) lines.push(line);
    previous = block;
  }
  // By now the top has scrolled away.
  if (lines.length > SCREENFUL && result.kind === 'review') {
    lines.push('', ...headlineLines(headline(result), pen, columns));
  }
  return `${lines.join('\n')}\n`;
}

const sitsRightUnder = (block: Block, previous: Block): boolean =>
  block.kind === 'literal' ||
  (previous.kind === 'heading' && block.kind !== 'finding') ||
  (previous.kind === 'warning' && block.kind === 'warning');

/** Only our own headlines and headings start in the first column, so that no reviewer's text can pass for one. */
function blockLines(block: Block, result: Result, pen: Pen, columns: number): string[] {
  const { bold, cyan, dim, green, yellow } = pen.ink;
  const width = columns - 2;
  switch (block.kind) {
    case 'headline':
      return headlineLines(block, pen, columns);
    case 'heading':
      return pen.sentence(block.text, columns, bold);
    case 'warning':
      return hanging(yellow.bold('! '), pen.sentence(block.text, width, yellow));
    case 'sentence':
      return indented(pen.sentence(block.text, width));
    case 'summary':
    case 'answer':
    case 'brief':
      return indented(pen.prose(block.text, width));
    case 'literal':
      return block.lines.map((line) => `    ${cyan(pen.shorten(clean(line).replaceAll('\n', ' ')))}`);
    case 'code':
      return indented(pen.code(clean(block.text).trimEnd(), width, block.language));
    case 'facts':
      return indented(factLines(block, pen, width));
    case 'list':
      return block.items.flatMap(({ text, fix }) => [
        ...hanging(`  ${dim('•')} `, pen.sentence(text, width - 2)),
        ...(fix ? hanging(`    ${green('Fix:')} `, pen.sentence(fix, width - 7)) : []),
      ]);
    case 'table':
      return indented(tableLines(block, pen, width));
    case 'finding':
      return findingLines(block, result.root, pen, columns);
    case 'sources':
      return block.sources.flatMap(({ url, title }, index) => {
        const lead = `  ${index + 1}. `;
        const address = pen.link(webAddress(url))(cyan(oneLine(url)));
        return hanging(lead, [...(title ? pen.sentence(title, columns - lead.length) : []), address]);
      });
  }
}

const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

function headlineLines({ text, detail, tone, banner }: Of<'headline'>, pen: Pen, columns: number): string[] {
  const color = pen.ink[TONE_COLORS[tone]].bold;
  // Scripts look for the banner at the very start, where not even a colour may precede it.
  const title = banner || !pen.color ? text : color.inverse(` ${text} `);
  const style = banner ? color : pen.ink.bold;
  if (!detail) return [title];
  if (widthOf(title) + 2 + widthOf(detail) <= columns) return [`${title}  ${style(detail)}`];
  return [title, ...pen.sentence(detail, columns, style)];
}

function factLines({ rows }: Of<'facts'>, pen: Pen, width: number): string[] {
  const { dim } = pen.ink;
  return rows.flatMap(({ label, text, path }) => {
    const whole = path && pen.fileLink(text)(pen.shorten(oneLine(text)));
    // The terminal would break it, wherever its edge falls.
    if (whole && widthOf(whole) > width - LABEL_WIDTH) return [dim(label), whole];
    if (width - LABEL_WIDTH >= 36) {
      return hanging(dim(padded(label, LABEL_WIDTH)), whole ? [whole] : pen.sentence(text, width - LABEL_WIDTH));
    }
    const lead = dim(`${label}: `);
    if (whole) return lead + whole;
    return wrap(lead + pen.inline(text), width - 2).map((line, index) => (index ? `  ${line}` : line));
  });
}

function tableLines(block: Of<'table'>, pen: Pen, width: number): string[] {
  const [head = [], ...rows] = block.rows.map((row) => row.map(oneLine));
  const aligned = alignColumns([head.map((cell) => pen.ink.dim(cell)), ...rows]);
  if (aligned.every((line) => widthOf(line) <= width)) return aligned;
  return rows.flatMap(([name, ...cells]) => {
    const text = cells.map((cell, index) => `${head[index + 1]?.toLowerCase()} ${cell}`).join(', ');
    return hanging(`${pen.ink.dim('•')} `, pen.sentence(`${name}: ${text}`, width - 2));
  });
}
