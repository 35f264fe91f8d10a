import type { Slot } from '../types.ts';

export function slots(...reviewers: string[]): Slot[] {
  return reviewers.map((reviewer) => ({ reviewer }));
}
