import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { FailureKind } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { option, time } from '../../config/option-kinds.ts';
import { failOnOption, targetOptions } from '../../config/options.ts';
import { failOnFacts, loadSettings, withProject } from '../../config/settings.ts';
import { ground, groundSecrets } from '../../findings/ground.ts';
import { rank } from '../../findings/merge.ts';
import { verdictOf } from '../../findings/verdict.ts';
import { hasStatus, isInconclusive } from '../../forges/api.ts';
import { isPullUrl } from '../../forges/github/address.ts';
import { openPull } from '../../forges/github/pull.ts';
import { type Context, InputError } from '../../model/context.ts';
import { type Attempt, COPILOT, type PullRequest, type Result } from '../../model/result.ts';
import { selfReviewBrief } from '../../review/prompts/instructions.ts';
import { identify } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { refuseRecursion } from '../../reviewers/installation/guards.ts';
import { whyCopilotExcluded } from '../../reviewers/routing/without.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { applyDismissals } from '../../store/dismissals.ts';
import { readMaterial, saveMaterial } from '../../store/material.ts';
import { cancelFile } from '../../store/owner.ts';
import { readRun } from '../../store/read.ts';
import { placeOf, runPath } from '../../store/runs.ts';
import { load, remove, save } from '../../system/files.ts';
import { duration, plural } from '../../system/units.ts';
import { asResult, keepRefusal, newResult, saveRun } from '../common/results.ts';
import { resolveTarget } from '../common/target.ts';
import { COPILOT_LOGIN, claimsOf, isCopilots, readOverview } from './claims.ts';

/** How the list of requested reviewers may name it. */
const COPILOT_NAMES = ['Copilot', COPILOT_LOGIN];
const REQUEST_FILE = 'copilot.json';
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

const requestSchema = z.object({
  /** The reviews that Copilot had given before it was asked. Ids, since our clock and GitHub's may differ. */
  known: z.array(z.number()),
  /** 0 is none. */
  timeoutMs: z.number(),
});

type PendingRequest = z.infer<typeof requestSchema>;

export const requestCopilotOptions = z.object({
  pr: targetOptions.shape.pr,
  timeout: option(time, 'How long Copilot may take, such as 30m; 0 is no limit (default: 15m)'),
  ...failOnOption,
});
type RequestCopilotOptions = z.infer<typeof requestCopilotOptions>;

/**
 * Asks GitHub for Copilot's review, and stores a running run that no process owns. `collectCopilot` ends it.
 * Never throws: bad input is a `failed` result with an `error`.
 */
export async function requestCopilot(options: RequestCopilotOptions, context: Context): Promise<Result> {
  return keepRefusal(await asResult('review', context, () => request(options, newResult('review'), context)), context);
}

async function request({ pr: given, timeout, failOn }: RequestCopilotOptions, draft: Result, context: Context) {
  const { env } = context;
  refuseRecursion(env);
  const needsPull = new InputError('Copilot reviews only pull requests. Add --pr N.');
  if (!given) throw needsPull;

  const own = loadSettings({ timeout, failOn }, env);
  const target = await resolveTarget({ pr: given }, context);
  const settings = withProject(own, target.project);
  const excluded = whyCopilotExcluded(settings);
  if (excluded) throw new InputError(`Copilot was not asked: ${excluded}.`);
  const identity = identify(await detectHost(settings.host, context), target, settings, env);
  const { pr } = target;
  if (!pr) throw needsPull;
  if (!isPullUrl(pr.url)) throw new InputError('Copilot reviews only on GitHub.');
  const pull = openPull(pr.url, context);
  const [{ state }, reviews] = await Promise.all([pull.read(), pull.reviews()]);
  if (state !== 'open') throw new InputError(`Pull request ${pr.number} is closed, so Copilot cannot review it.`);

  const result: Result = {
    ...draft,
    target: target.label,
    host: identity.host,
    author: identity.authors,
    findings: await groundSecrets(target.secrets, target, null, pr.url),
    coverage: { ...draft.coverage, skipped: target.skipped },
    notes: ['GitHub was asked for a review by Copilot. Nothing needs to keep running here meanwhile.'],
    root: target.root ?? undefined,
    pr,
    ...failOnFacts(settings, failOn),
  };
  const known = reviews.filter(isCopilots).map(({ id }) => id);
  const pending: PendingRequest = { known, timeoutMs: settings.timeoutMs };
  if (!save(runPath(env, draft.id, REQUEST_FILE), pending) || !saveMaterial(env, draft.id, target)) {
    throw new InputError(`${runPath(env, '')} cannot be written, so Copilot's review could not be collected.`);
  }
  const readBack = async () => {
    const { requested_reviewers: asked } = await pull.read();
    return asked?.some((each) => COPILOT_NAMES.includes(each?.login ?? '')) ? {} : undefined;
  };
  await pull.api
    .create(`${pull.path}/requested_reviewers`, { reviewers: [COPILOT_LOGIN] }, z.object({}), readBack)
    .catch((error) => {
      remove(runPath(env, draft.id));
      if (!hasStatus(error, 422)) throw error;
      throw new InputError(`Copilot code review may not be enabled for this account or repository. ${error.message}`);
    });
  saveRun(env, { result, place: placeOf(context) });
  return result;
}

/**
 * Ends a run that waits for Copilot, if it can within `waitMs`, and returns the run as it then stands.
 * Undefined for any other run.
 */
export async function collectCopilot(id: string, waitMs: number, context: Context): Promise<Result | undefined> {
  const { env, signal } = context;
  const until = Date.now() + waitMs;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const { result, place } = readRun(env, id);
    const request = result.pr && load(runPath(env, id, REQUEST_FILE), requestSchema);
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
