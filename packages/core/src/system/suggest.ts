/** The end of an error message about a name that is not one of `valid`. */
export function suggest(wrong: string, valid: readonly string[]): string {
  const near = nearest(wrong, valid);
  return near ? `Did you mean ${near}?` : `Use one of: ${valid.join(', ')}.`;
}

export function nearest(wrong: string, valid: readonly string[]): string | undefined {
  const [best] = valid.map((name) => ({ name, edits: distance(wrong, name) })).sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.min(2, best.name.length / 2) ? best.name : undefined;
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const letter of a.slice(0, 64).toLowerCase()) {
    const above = row;
    let left = Number.POSITIVE_INFINITY;
    row = above.map((cost, index) => {
      const swap = (above[index - 1] ?? Number.POSITIVE_INFINITY) + (letter === b[index - 1]?.toLowerCase() ? 0 : 1);
      left = Math.min(cost + 1, left + 1, swap);
      return left;
    });
  }
  return row.at(-1) ?? 0;
}
