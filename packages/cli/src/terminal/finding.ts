import { resolve } from 'node:path';
import {
  counts,
  details,
  type Finding,
  frameLines,
  locationOf,
  oneLine,
  proofOf,
  settlement,
  standing,
  tagOf,
} from '@adv-review/core';
import { expandTabs, hanging, truncated, wrap } from './layout.ts';
import type { Pen } from './pen.ts';

const SEVERITY_COLORS = { P0: 'red', P1: 'yellow', P2: 'blue', P3: 'gray' } as const;
const INDENT = '     ';

type Shown = { finding: Finding; compared: boolean };

export function findingLines(shown: Shown, root: string | undefined, pen: Pen, columns: number): string[] {
  const { finding } = shown;
  const { ink } = pen;
  const open = counts(finding);
  const badge = open ? ink[SEVERITY_COLORS[finding.severity]].bold : ink.dim;
  // A narrow screen has no room for the body to hang under the title.
  const indent = columns < 60 ? INDENT.slice(0, 2) : INDENT;
  const width = columns - indent.length;
  const labelled = ([label, text]: [string, string]) => pen.prose(text, width, `${label}:`);
  const proof = proofOf(finding);
  const paragraphs = open
    ? [
        frame(finding, pen, width),
        pen.prose(finding.problem, width),
        details(finding).flatMap(labelled),
        proof ? [...labelled(proof.row), ...(proof.transcript ? pen.code(proof.transcript, width) : [])] : [],
      ]
    : [];
  const body = [
    ...place(shown, root, pen, width),
    ...pen.sentence(standing(finding).join(' · '), width, finding.evidence === 'unverified' ? ink.yellow : ink.dim),
    ...(open ? [] : labelled(settlement(finding))),
    ...paragraphs.flatMap((lines) => (lines.length ? ['', ...lines] : [])),
  ];
  const title = wrap(pen.inline(finding.title, open ? ink.bold : undefined), columns - INDENT.length);
  return [...hanging(`  ${badge(finding.severity)} `, title), ...body.map((line) => line && indent + line)];
}

function place({ finding, compared }: Shown, root: string | undefined, pen: Pen, width: number): string[] {
  const { cyan, dim, green } = pen.ink;
  const location = locationOf(finding);
  // An unverified path is only a model's word, and may point anywhere.
  const known = root && finding.file && finding.evidence !== 'unverified';
  const link = pen.fileLink(known ? resolve(root, finding.file ?? '') : undefined);
  const tag = tagOf(finding, compared);
  const words = [
    location && link(cyan(oneLine(location))),
    tag && (finding.origin === 'cross-validated' ? green : dim)(tag),
    dim(oneLine(finding.id)),
  ];
  return wrap(words.filter(Boolean).join(' '), width);
}

function frame(finding: Finding, pen: Pen, width: number): string[] {
  const { ink } = pen;
  const lines = frameLines(finding);
  if (!finding.frame) return lines.flatMap(({ text }) => pen.code(text, width));
  return lines.flatMap(({ number, cited, text }) => {
    const room = width - number.length - 5;
    const code = expandTabs(text);
    if (!cited) return ink.dim(`  ${number} │ ${truncated(code, room)}`.trimEnd());
    const marker = ink[SEVERITY_COLORS[finding.severity]].bold('>');
    return wrap(code, room, { anywhere: true }).map((row, index) =>
      index ? `  ${' '.repeat(number.length)} ${ink.dim('┆')} ${row}` : `${marker} ${number} ${ink.dim('│')} ${row}`,
    );
  });
}
