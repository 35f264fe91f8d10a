import { distance } from 'fastest-levenshtein';

/** The end of an error message about a name that is not one of `valid`. */
export function suggest(wrong: string, valid: readonly string[]): string {
  const near = nearest(wrong, valid);
  return near ? `Did you mean ${near}?` : `Use one of: ${valid.join(', ')}.`;
}

/** How many edits lie between a word and a name, whatever their case. */
export const distanceBetween = (word: string, name: string): number =>
  distance(word.slice(0, 64).toLowerCase(), name.toLowerCase());

export function nearest(wrong: string, valid: readonly string[]): string | undefined {
  const edits = (name: string) => distanceBetween(wrong, name);
  const [best] = valid.toSorted((a, b) => edits(a) - edits(b));
  return best && edits(best) <= Math.min(2, best.length / 2) ? best : undefined;
}
