import type { FixRound, Result } from '../model/result.ts';
import { folded } from '../system/units.ts';
import { type Block, patchBlock, section, sentence } from './blocks.ts';
import { codeSpan } from './escape.ts';

const FILES_NAMED = 5;

export function fixBlocks({ fixRounds = [], patch, applied }: Result): Block[] {
  return [
    ...fixRounds.flatMap((round, at) =>
      section(`Round ${at + 1}`, [
        sentence(`${round.fixer.reviewer} ${whatHappened(round)}`),
        ...(round.summary.trim() ? [{ kind: 'summary', text: round.summary } as const] : []),
      ]),
    ),
    ...section(applied ? 'Patch, applied' : 'Patch, not applied', patch ? [patchBlock(patch)] : []),
  ];
}

function whatHappened({ outcome, files, fixed, raised, broke = '' }: FixRound): string {
  const edited = `edited ${folded(files.map(codeSpan), FILES_NAMED)}.`;
  if (outcome === 'no-edit') return 'changed nothing.';
  if (outcome === 'rolled-back')
    return `${edited} That was rolled back${broke && `, since it broke ${codeSpan(broke)}`}.`;
  if (outcome === 'unreviewed') return `${edited} No other vendor has confirmed that edit.`;
  const news = raised.length > 0 ? ` Its review found ${raised.map(codeSpan).join(', ')}.` : '';
  return `${edited} That fixed ${fixed.map(codeSpan).join(', ') || 'no blocker'}.${news}`;
}
