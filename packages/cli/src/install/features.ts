import type { Feature } from '@adv-review/adapters/wiring';
import { InputError } from '@adv-review/core/model/context';

export const GATES = ['stop', 'plan', 'pre-push'] as const;

/** The features that are installed only when their flag asks. */
const OPTIONAL = ['allow', 'mcp'] as const satisfies Feature[];

/** What the flags ask for. The pre-push gate is a repository's, and the rest are features of a host. */
export interface Choice {
  features: Feature[];
  prePush: boolean;
  strict: boolean;
}

type Flags = Partial<Record<(typeof OPTIONAL)[number] | 'strict', boolean>> & {
  gate?: readonly (typeof GATES)[number][];
};

export const isGate = (feature: string) => GATES.some((gate) => gate === feature);

export function choiceIn({ gate = [], strict = false, ...flags }: Flags): Choice {
  if (strict && gate.length === 0) throw new InputError(`--strict is for a gate. Add --gate ${GATES.join('|')}.`);
  const features = [...OPTIONAL.filter((feature) => flags[feature]), ...gate.filter((each) => each !== 'pre-push')];
  return { features, prePush: gate.includes('pre-push'), strict };
}
