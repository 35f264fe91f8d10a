import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { FailureKind } from '@adv-review/adapters/types';
import { ground } from '../../findings/ground.ts';
import { rank } from '../../findings/merge.ts';
import { verdictOf } from '../../findings/verdict.ts';
import { isInconclusive } from '../../forges/github/api.ts';
import { openPull } from '../../forges/github/pull.ts';
import type { Context } from '../../model/context.ts';
import { type Attempt, COPILOT, type PullRequest, type Result } from '../../model/result.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { cleanReply } from '../../secrets/reply.ts';
import { applyDismissals } from '../../store/dismissals.ts';
import { readMaterial } from '../../store/material.ts';
import { cancelFile } from '../../store/owner.ts';
import { readRun } from '../../store/read.ts';
import { runPath } from '../../store/runs.ts';
import { duration, plural } from '../../system/units.ts';
import { saveRun } from '../common/results.ts';
import { claimsOf, isCopilots, readOverview } from './claims.ts';
import { type PendingRequest, readRequest } from './request.ts';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

/**
 * Ends a run that waits for Copilot, if it can within `waitMs`, and returns the run as it then stands.
 * Undefined for any other run.
 */
export async function collectCopilot(id: string, waitMs: number, context: Context): Promise<Result | undefined> {
  const { env, signal } = context;
  const until = Date.now() + waitMs;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const { result, place } = readRun(env, id);
    const request = result.pr && readRequest(env, id);
    if (!result.pr || !request) return undefined;
    if (result.status !== 'running') return result;

    const ended: Result | undefined = existsSync(cancelFile(runPath(env, id)))
      ? { ...result, status: 'cancelled', notes: [], error: 'The run was cancelled. Copilot may still review.' }
      : await readReview(result, result.pr, request, context).catch((error) => {
          if (isInconclusive(error) && Date.now() < until) return undefined;
          throw error;
        });
    if (ended) {
      const timed = { ...ended, ms: elapsed(result) };
      return saveRun(env, { result: timed, place }) ?? timed;
    }
    if (Date.now() >= until) return result;
    await sleep(Math.min(pause, until - Date.now()), undefined, { signal });
  }
}

const elapsed = ({ startedAt }: Result) => Date.now() - Date.parse(startedAt);

/** Undefined while Copilot may still answer. */
async function readReview(run: Result, pr: PullRequest, request: PendingRequest, context: Context) {
  const pull = openPull(pr.url, context);
  const reviews = await pull.reviews();
  const since = reviews.filter((each) => isCopilots(each) && !request.known.includes(each.id));
  const review = since.findLast(({ commit_id }) => commit_id === pr.head);
  if (!review) {
    if (request.timeoutMs === 0 || elapsed(run) < request.timeoutMs) return undefined;
    const why = since.length > 0 ? 'It reviewed another commit.' : 'GitHub accepts the request even where it is off.';
    return unreviewed(run, 'timeout', `Copilot did not review this commit in ${duration(request.timeoutMs)}. ${why}`);
  }
  const overview = readOverview(review.body);
  if (overview.refusal) {
    const outcome = /quota|budget|bill/i.test(overview.refusal) ? 'quota' : 'unavailable';
    return unreviewed(run, outcome, await cleanReply(overview.refusal));
  }

  const { claims, missing } = await claimsOf(review, overview, reviews, await pull.lineComments());
  const material = readMaterial(context.env, run.id) ?? { files: [], root: null };
  const found = await ground(claims, material, null, { origin: 'external-only', reviewer: COPILOT, seed: pr.url });
  const findings = rank(applyDismissals([...found, ...run.findings], context.env));
  const paths = material.files.map(({ path }) => path);
  // Its total may leave out the files that it passed over.
  const isShort = (overview.reviewed ?? paths.length) < paths.length;
  const gap = overview.gap ?? (isShort && `Copilot reviewed ${overview.reviewed} of ${paths.length} changed files.`);
  const gaps = [
    ...(gap ? [gap] : []),
    ...(missing > 0 ? [`${plural(missing, 'finding')} that Copilot counts could not be read.`] : []),
  ];
  const status = gaps.length > 0 ? 'partial' : 'reviewed';
  return {
    ...run,
    status,
    verdict: verdictOf({ ...run, status, findings }),
    independent: false,
    summary: await cleanReply(overview.summary),
    findings,
    coverage: { ...run.coverage, [gap ? 'unconfirmed' : 'reviewed']: paths },
    attempts: [attemptOf(run)],
    notes: [
      ...gaps,
      "GitHub does not say which models Copilot used, so they may be the author's.",
      `Copilot's review: ${review.html_url}`,
    ],
  } satisfies Result;
}

function attemptOf(run: Result): Attempt {
  const who = { reviewer: COPILOT, vendor: UNKNOWN_VENDOR, model: '' };
  return { ...who, outcome: 'ok', access: 'tree', ms: elapsed(run), usage: {} };
}

function unreviewed(run: Result, outcome: FailureKind, message: string): Result {
  const fix =
    'Check that Copilot code review is enabled and has quota, and ask again; or run `adv-review review --pr N`.';
  const attempts = [{ ...attemptOf(run), outcome, message, fix }];
  return { ...run, status: 'degraded', attempts, notes: [], brief: selfReviewBrief(run) };
}
