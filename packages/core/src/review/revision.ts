import type { Result } from '../model/result.ts';
import type { OpenRepository } from '../model/tools.ts';
import type { CallOutcome } from './calls.ts';
import type { ReviewPlan } from './plan.ts';

const MOST_SUMMARIES = 4;

/** The reviewers' own words, from the parts that have most to say. */
export function summaryOf(outcomes: CallOutcome[], { panel = [], parts }: ReviewPlan): string {
  const summaries = outcomes
    .flatMap(({ success, part }) => {
      if (!success?.value.summary) return [];
      const { summary: text, findings } = success.value;
      const label = [panel.length > 1 && success.attempt.reviewer, parts.length > 1 && `part ${part + 1}`];
      const gravest = findings.map(({ severity }) => severity).sort()[0] ?? 'P9';
      return { text, label: label.filter(Boolean).join(', '), gravest };
    })
    .sort((a, b) => a.gravest.localeCompare(b.gravest))
    .filter(({ text }, index, all) => all.findIndex((other) => other.text === text) === index)
    .slice(0, Math.max(MOST_SUMMARIES, panel.length));
  return summaries.map(({ text, label }) => (summaries.length > 1 && label ? `${label}: ${text}` : text)).join('\n\n');
}

/** One reviewer's revision, and for a patch whether it fits the reviewed tree. It is never applied. */
export async function revisionOf(
  outcomes: CallOutcome[],
  { target }: ReviewPlan,
  tree: OpenRepository | null,
): Promise<Pick<Result, 'revision' | 'revisionApplies'>> {
  const writer = outcomes.find(({ success }) => success?.value.revision)?.member;
  const own = outcomes.filter(({ member }) => member === writer);
  const pieces = own.flatMap(({ success }) => success?.value.revision || []);
  if (pieces.length === 0) return { revision: null };
  // A part of a document, rewritten, would pass for the whole.
  if (target.artifact !== 'code') return { revision: own.length > 1 ? null : pieces.join('') };

  const patch = pieces
    .map((piece) => piece.replace(/^\s*```\w*\n([\s\S]*\n)```\s*$/, '$1').replace(/(?<!\n)$/, '\n'))
    .join('');
  return { revision: patch, ...(tree && { revisionApplies: await tree.applies(patch) }) };
}
