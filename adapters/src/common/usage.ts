import type { Usage } from '../types.ts';

export function addUsage(sum: Usage, more: Usage = {}): Usage {
  const total = { ...sum };
  for (const [key, amount] of Object.entries(more) as [keyof Usage, number | undefined][]) {
    if (amount !== undefined) total[key] = (total[key] ?? 0) + amount;
  }
  return total;
}
