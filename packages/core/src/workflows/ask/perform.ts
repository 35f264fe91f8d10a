import type { Context } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { withTree } from '../../repository/tree.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { type AskJob, answered, chainToAsk, taskOf, unanswered } from './consult.ts';

export async function performAsk(job: AskJob, draft: Result, context: Context): Promise<Result> {
  const { write, research, bestOf, session } = job.manner;
  if (write) return (await import('./write.ts')).delegate(job, draft, context);
  if (research) return (await import('./research.ts')).research(job, draft, context);
  if (bestOf) return (await import('./best-of.ts')).bestOf(bestOf, job, draft, context);
  if (session) return (await import('./session.ts')).converse(session, job, draft, context);

  const chain = chainToAsk(job, context);
  const { attempts, success } = await withTree(job.place, context, (tree) => walk(chain, taskOf(job, tree), context));
  return success ? answered(job, draft, attempts, success) : unanswered(job, draft, attempts, chain);
}
