// The wording that only a result of `ask` needs.
import type { Result } from '../model/result.ts';
import { answererName, answerers } from './facts.ts';

/** What a `partial` answer lacks, in a few words. */
export function shortfall({ checked, bestOf }: Result): string {
  if (checked === false) return 'its claims were not checked';
  if (bestOf?.pick === null) return 'no judge picked it';
  return bestOf ? `the best of ${bestOf.candidates.length}, not of ${bestOf.asked}` : '';
}

export function askWarnings({ checked, bestOf, patchMasked, patchApplies, patchPath }: Result): string[] {
  const came = bestOf?.candidates.length ?? 0;
  const whole = patchPath ? 'Only the saved file holds it whole.' : 'The whole patch could not be saved.';
  return [
    checked === false && 'The pass that checks the claims failed. This is the first draft, unchecked.',
    bestOf && came < bestOf.asked && `Only ${came} of ${bestOf.asked} answers came.`,
    bestOf?.pick === null && came > 1 && 'The judge failed, so the answers stand in no order of merit.',
    patchMasked && `Credentials are masked in the patch as it is shown, so that copy does not apply. ${whole}`,
    patchApplies === false && '`git apply --check` rejects the patch. Your files may have changed meanwhile.',
  ].flatMap((sentence) => sentence || []);
}

/** Of a best-of, only the one whose answer stands first. */
export function askAnswerers(result: Result): string[] {
  const shown = result.bestOf?.candidates[result.bestOf.pick ?? 0];
  return answerers(result).filter((who) => !shown || who.startsWith(answererName(shown)));
}

export function askRows({ session, checked, bestOf }: Result) {
  const judge = bestOf?.judge;
  const tookPart = bestOf?.candidates.some(({ vendor }) => vendor === judge?.vendor);
  const standing = `not told who wrote what${tookPart ? ', though its own vendor took part' : ''}`;
  const opens = session?.turn === 1 ? ', a new conversation' : '';
  return [
    { label: 'Session', text: session && `${session.name}, turn ${session.turn}${opens}` },
    { label: 'Claims', text: checked && 'checked in a second pass by the same model' },
    { label: 'Picked by', text: judge && `${answererName(judge)}, from ${bestOf.candidates.length}, ${standing}` },
  ];
}
