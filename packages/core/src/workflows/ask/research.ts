import { sourcesOf } from '@adv-review/adapters/common/links';
import type { Context } from '../../model/context.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { chainOf } from '../../reviewers/routing/chain.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { type AskJob, answered, chainToAsk, type Reply, taskOf, unanswered } from './consult.ts';
import { checkPrompt } from './prompts.ts';

/** A deep search, then a new conversation in which the same model checks the report. */
export async function research(asked: AskJob, context: RunContext): Promise<Outcome> {
  const job = asked.mode.search ? asked : await widestSearch(asked, context);
  const chain = chainToAsk(job, context);
  const task = taskOf(job);
  const first = await walk(chain, { ...task, lane: 'search' }, context);
  if (!first.success) return unanswered(job, first.attempts, chain, context);

  const { candidate, value: report } = first.success;
  const prompt = () => checkPrompt(job.question, job.mode, report.text);
  const check = await walk(chainOf(candidate, job.identity), { ...task, lane: 'check', prompt }, context);
  const attempts = [...first.attempts, ...check.attempts];
  if (!check.success) return { ...answered(job, attempts, first.success), status: 'partial', checked: false };
  const value = withReport(check.success.value, report);
  return { ...answered(job, attempts, { ...check.success, value }), checked: true };
}

/** The web and X where some reviewer can search both, and otherwise the web. */
async function widestSearch(job: AskJob, context: Context): Promise<AskJob> {
  const both: AskJob = { ...job, mode: { ...job.mode, search: 'both' } };
  const { done } = await chainToAsk(both, context).candidates.from(0).next();
  return done ? { ...job, mode: { ...job.mode, search: 'web' } } : both;
}

/** A check that gives only its rulings, and not the corrected report, must not cost the user the report. */
function withReport(check: Reply, report: Reply): Reply {
  if (check.text.length >= report.text.length / 2) return check;
  return {
    text: `${check.text}\n\n## The report as it was before this check\n\n${report.text}`,
    sources: sourcesOf([...(check.sources ?? []), ...(report.sources ?? [])], ''),
  };
}
