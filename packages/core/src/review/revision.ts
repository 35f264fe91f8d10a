import type { Tree } from '@adv-review/adapters/types';
import { applies } from '../git/applies.ts';
import type { Context } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import type { Plan } from '../workflows/review/plan.ts';
import type { Pass } from './member.ts';

const LONGEST_SUMMARY_PARTS = 4;

/** The reviewers' own words, from the parts that have most to say. */
export function summaryOf(passes: Pass[]): string {
  const answers = passes.flatMap(({ outcomes }) => outcomes.flatMap(({ answer }) => answer ?? []));
  const gravest = ({ reply }: (typeof answers)[number]) =>
    reply.findings.map(({ severity }) => severity).sort()[0] ?? 'P9';
  const lines = answers
    .toSorted((a, b) => gravest(a).localeCompare(gravest(b)))
    .filter(
      ({ reply }, index, all) =>
        reply.summary && all.findIndex((other) => other.reply.summary === reply.summary) === index,
    )
    .slice(0, Math.max(LONGEST_SUMMARY_PARTS, passes.length));
  const label = ({ attempt }: (typeof answers)[number]) =>
    [passes.length > 1 && attempt.reviewer, attempt.shard && `part ${attempt.shard}`].filter(Boolean).join(', ');
  return lines.map((answer) => (lines.length > 1 ? `${label(answer)}: ` : '') + answer.reply.summary).join('\n\n');
}

/** One reviewer's revision, and for a patch whether it fits the reviewed tree. It is never applied. */
export async function revisionOf(
  passes: Pass[],
  { target, briefing }: Plan,
  tree: Tree | null,
  context: Context,
): Promise<Pick<Result, 'revision' | 'revisionApplies'>> {
  const offered = passes.map(({ outcomes }) => outcomes.flatMap(({ answer }) => answer?.reply.revision || []));
  const parts = offered.find((each) => each.length > 0);
  if (!parts) return { revision: null };
  if (target.artifact !== 'code') return { revision: briefing.split ? null : (parts[0] ?? null) };
  const patch = parts
    .map((part) => part.replace(/^\s*```\w*\n([\s\S]*\n)```\s*$/, '$1').replace(/(?<!\n)$/, '\n'))
    .join('');
  if (!tree) return { revision: patch };
  // Outside any repository, so that no filter of the repository's is run.
  const folder = { root: tree.root, context, env: { GIT_DIR: '/nonexistent' } };
  return { revision: patch, revisionApplies: await applies(patch, folder) };
}
