import { randomInt } from 'node:crypto';
import { failure } from '@adv-review/adapters/common/failures';
import type { Answer, Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { jsonBlocks } from '../../findings/json-blocks.ts';
import type { Context } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import type { Tool } from '../../model/tools.ts';
import { openRepository } from '../../repository/open.ts';
import type { Reading, Success } from '../../reviewers/dispatch/turn.ts';
import { choosePanel, walk } from '../../reviewers/dispatch/walk.ts';
import type { Candidate } from '../../reviewers/installation/machine.ts';
import { type Chain, inTurn } from '../../reviewers/routing/chain.ts';
import { coolDownOf } from '../../reviewers/routing/health.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { allEnded } from '../../system/collections.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { type AskJob, answered, chainToAsk, type Reply, taskOf, unanswered } from './consult.ts';
import { ASK_SYSTEM_PROMPT, judgePrompt, judgeRepairPrompt } from './prompts.ts';

const RULING_SCHEMA = {
  type: 'object',
  properties: { reason: { type: 'string' }, pick: { type: 'integer' } },
  required: ['reason', 'pick'],
  additionalProperties: false,
};
const rulingSchema = z.object({ pick: z.coerce.number(), reason: z.string().check(z.trim(), z.minLength(1)) });

const who = ({ reviewer, vendor, model }: Attempt) => ({ reviewer, vendor, model });

/** Several answers at once, and the pick of a judge that is not told whose they are. */
export async function bestOf(asked: number, job: AskJob, context: RunContext): Promise<Outcome> {
  const chain = chainToAsk(job, context);
  const tools = openRepository(job.view, context)?.tools;
  const starters = chain.chosen ? await chain.candidates.all() : await choosePanel(asked, chain, context.env);
  const walks = await allEnded(
    Array.from({ length: asked }, (_, index) => {
      const own = preferring(chain, (candidate) => candidate === starters[index % starters.length], context.env);
      return walk(own, { ...taskOf(job, tools), lane: `answer ${index + 1}` }, context);
    }),
  );
  const attempts = walks.flatMap((each) => each.attempts);
  const answers = walks.flatMap(({ success }) => success ?? []);
  const [first] = answers;
  if (!first) return unanswered(job, attempts, chain, context);

  const ruling = answers.length > 1 ? await judge(answers, job, chain, tools, context) : undefined;
  const pick = ruling?.success?.value.pick;
  return {
    ...answered(job, [...attempts, ...(ruling?.attempts ?? [])], pick ?? first),
    status: pick && answers.length === asked ? 'reviewed' : 'partial',
    bestOf: {
      asked,
      candidates: answers.map(({ attempt, value }) => ({ ...who(attempt), answer: value.text })),
      pick: pick ? answers.indexOf(pick) : null,
      ...(ruling?.success && { reason: ruling.success.value.reason, judge: who(ruling.success.attempt) }),
    },
  };
}

/** The chain with some candidates moved to its front. */
function preferring(chain: Chain, isPreferred: (candidate: Candidate) => boolean, env: Env): Chain {
  return { ...chain, chosen: true, candidates: inTurn(chain, env).preferring(isPreferred) };
}

function judge(answers: Success<Reply>[], job: AskJob, chain: Chain, tools: Tool[] | undefined, context: Context) {
  // In the chain's order, an answer's place would give its vendor away.
  const shuffled: Success<Reply>[] = [];
  for (const answer of answers) shuffled.splice(randomInt(shuffled.length + 1), 0, answer);
  const texts = shuffled.map(({ value }) => value.text);

  async function read({ text }: Answer): Promise<Reading<{ pick: Success<Reply>; reason: string }>> {
    const ruling = jsonBlocks(text)
      .flatMap(({ value }) => rulingSchema.safeParse(value).data ?? [])
      .at(-1);
    const pick = ruling && shuffled[ruling.pick - 1];
    if (pick) return { kind: 'read', value: { pick, reason: await cleanReply(ruling.reason) } };
    return { ...failure('invalid', 'The judge picked none of the answers.'), repair: judgeRepairPrompt(texts.length) };
  }

  // Models favour their own writing, so a vendor with no answer in the running goes first.
  const isNeutral = (candidate: Candidate) =>
    !coolDownOf(candidate, context.env) && answers.every(({ attempt }) => attempt.vendor !== candidate.model.vendor);
  const task = { system: ASK_SYSTEM_PROMPT, timeoutMs: job.settings.timeoutMs, schema: RULING_SCHEMA, tools, read };
  const prompt = (access: Attempt['access']) => judgePrompt(job.question, texts, access);
  const judges = preferring(chain, isNeutral, context.env);
  return walk(judges, { ...task, lane: 'judge', prompt }, context);
}
