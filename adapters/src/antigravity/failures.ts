import type { FailureRule } from '../common/failures.ts';

export const RULES: readonly FailureRule[] = [
  // The message goes on to list the models, in words that other rules could match.
  ['model', /invalid model selection/i],
  ['auth', /log back in|please (log|sign) in|UNAUTHENTICATED|PERMISSION_DENIED/i],
  ['rate-limit', /^(?![\s\S]*(quota|credits))[\s\S]*RESOURCE_EXHAUSTED/i],
  ['refused', /PROHIBITED_CONTENT|blocked (by|for|due to) safety/i],
];
