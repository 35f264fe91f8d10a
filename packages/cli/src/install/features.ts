import type { Feature } from '@adv-review/adapters/types';

/** The features that are installed only when their flag asks. */
const OPTIONAL = ['allow', 'mcp'] as const satisfies Feature[];

export function featuresIn(flags: Partial<Record<Feature, boolean>>): Feature[] {
  return OPTIONAL.filter((feature) => flags[feature]);
}
