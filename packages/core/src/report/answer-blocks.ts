import type { Result } from '../model/result.ts';
import { portableShellWord } from '../system/template.ts';
import { type Block, type Hints, list, literal, patchBlock, section, sentence } from './blocks.ts';
import { answererName } from './facts.ts';

export function answerBlocks(result: Result, hints: Hints): Block[] {
  const { answer = '', sources = [], bestOf } = result;
  const others = bestOf?.candidates.filter((_, index) => index !== (bestOf.pick ?? 0)) ?? [];
  return [
    { kind: 'answer', text: answer },
    ...section('Why this one', bestOf?.reason ? [{ kind: 'summary', text: bestOf.reason }] : []),
    ...section('Sources', sources.length ? [{ kind: 'sources', sources }] : []),
    ...section('Patch, not applied', patch(result)),
    // With a pick, they would only fill the host's context. `--json` has them.
    ...section(
      'The other answers',
      bestOf?.pick === null
        ? others.flatMap((other): Block[] => [
            sentence(`${answererName(other)}:`),
            { kind: 'answer', text: other.answer },
          ])
        : list(others.map((other) => ({ text: `${answererName(other)}: in full under ${hints.wholeResult}` }))),
    ),
  ];
}

function patch({ id, patch, patchPath }: Result): Block[] {
  if (!patch) return patch === undefined ? [] : [sentence('No file was changed.')];
  return [
    patchBlock(patch),
    ...(patchPath
      ? [sentence('Have another vendor review it:'), literal(`adv-review review ${portableShellWord(patchPath)}`)]
      : []),
    sentence('Apply it:'),
    literal(`adv-review apply ${id}`),
  ];
}
