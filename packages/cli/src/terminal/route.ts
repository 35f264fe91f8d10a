import type { Route } from '@adv-review/core/reviewers/routing/route';
import { oneLine } from '@adv-review/core/system/controls';

export function renderRoute({ host, author, artifact, chain, skipped }: Route): string {
  const entries = chain.flatMap((entry, index) => [
    oneLine(
      `${index + 1}. ${entry.reviewer}: ${entry.model ?? 'its default model'} (${entry.vendor}), effort ${entry.effort}`,
    ),
    `   Sees: ${entry.access === 'tree' ? 'the material and the repository' : 'the material alone'}`,
    `   Bill: ${oneLine(entry.billing)}`,
    `   Why:  ${oneLine(entry.reason)}`,
  ]);
  return [
    `Host: ${host}. Author: ${author.join(', ') || 'no vendor'}. Artifact: ${artifact}.`,
    '',
    ...(entries.length > 0 ? entries : ['Nobody would review this. adv-review doctor says how to fix that.']),
    ...(skipped.length > 0 ? ['', 'Skipped:'] : []),
    ...skipped.map(({ reviewer, reason }) => `  ${reviewer}: ${oneLine(reason)}`),
  ].join('\n');
}
