// A review in CI. It has a state folder of its own, which holds only what the pull request carries. So nothing that
// this machine knows of other work can settle a finding, or get into a comment.
import { loadSettings } from '../../config/settings.ts';
import { fetchEarlierHead, forgeOf } from '../../forges/index.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest, Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { saveDismissal } from '../../store/dismissals.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { opensMore, renameTwins, restoreSnapshot, type Snapshot, takeSnapshot } from '../../store/ledger/snapshot.ts';
import { saveMaterial } from '../../store/material.ts';
import { placeOf } from '../../store/runs.ts';
import { digest } from '../../system/digest.ts';
import { remove } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import { withScratch } from '../../system/scratch.ts';
import { asResult, newResult, saveRun } from '../common/results.ts';
import { resolveTarget } from '../common/target.ts';
import { readMarker } from '../post/marker.ts';
import { laterPost } from '../post/post.ts';
import { UNSAVED } from '../review/perform.ts';
import type { ReviewInput } from '../review/plan.ts';
import { type Carried, joinCarried } from './carried.ts';
import { readMemory } from './commands.ts';
import type { CiOptions } from './options.ts';
import { postWithLedger } from './save.ts';

const FORGETFUL =
  'Nothing is remembered: the next run reviews everything again, and knows no finding or dismissal of this one. With `post`, a pull request keeps them.';

type StartReview = (options: ReviewInput, context: Context) => Promise<Result>;
type PullTarget = Target & { pr: PullRequest; root: string };

/** Never throws. The run is stored like any other. */
export function reviewInCi(
  { post, head, ...options }: CiOptions,
  start: StartReview,
  context: Context,
): Promise<Result> {
  const { env } = context;
  const { id, startedAt } = newResult('review');
  return asResult('review', context, () =>
    withScratch(env, async ({ path }) => {
      if (options.pr === undefined && options.base === undefined)
        throw new InputError('Name what to review: --pr or --base.');
      if (head !== undefined && !/^[\da-f]{7,64}$/i.test(head))
        throw new InputError(`--head: expected a commit's id, got ${JSON.stringify(head)}.`);
      const { artifact, failOn } = loadSettings(options, env);
      const apart = { ...context, env: { ...env, XDG_STATE_HOME: path } };
      const resolving = resolveTarget({ ...options, artifact }, context);
      const target = await resolving.catch(() => undefined);
      // The review words what is wrong with a target.
      if (!target) return start({ ...options, target: resolving }, apart);
      const { pr, root } = target;
      // The job's outcome is shown on its own commit, so the review of another must not pass for it.
      if (pr && head && !pr.head.startsWith(head.toLowerCase())) {
        throw new InputError(
          `This job is for commit ${head}, but the pull request is at ${pr.head}. If that is a later push, its own job counts; otherwise run this one again.`,
        );
      }

      const review = async (isAgain?: boolean) => {
        const fresh = options.fresh && !isAgain;
        const ended = await start({ ...options, target, fresh }, { ...apart, runId: isAgain ? undefined : id });
        const { reportPath: _gone, round: _first, ...result } = ended;
        return result.id ? { ...result, id, startedAt } : result;
      };
      const result =
        post && pr && root
          ? await reviewRemembering({ ...target, pr, root }, review, failOn, apart, context)
          : await review().then((ended) => ({ ...ended, notes: [...ended.notes, FORGETFUL] }));
      if (!result.id) return result;
      const whole = { ...result, ms: Date.now() - Date.parse(startedAt) };
      saveMaterial(env, id, target);
      return saveRun(env, { result: whole, place: placeOf(context) }) ?? whole;
    }),
  );
}

async function reviewRemembering(
  target: PullTarget,
  review: (isAgain?: boolean) => Promise<Result>,
  failOn: string,
  apart: Context,
  context: Context,
): Promise<Result> {
  const { pr, root } = target;
  const discussion = await forgeOf(pr.url).discuss(pr, context);
  const before = await readMemory(discussion);
  const lastHead = before.carriers.flatMap(({ body }) => readMarker(body)?.head ?? []).at(-1);
  if (lastHead && lastHead !== pr.head) await fetchEarlierHead({ root, context }, pr.url, lastHead);

  async function reviewOn(carried: Carried, isAgain?: boolean) {
    const restored = await restore(carried, target, apart);
    const result = await review(isAgain);
    const recorded = takeSnapshot(Ledger.of({ root }, apart.env));
    const covering = ({ steps }: Snapshot) => steps.filter(({ step }) => step.files.some(({ by }) => by.length > 0));
    const hasNews = digest(covering(recorded), recorded.findings) !== digest(covering(restored), restored.findings);
    return { result, carried: { ...carried, ...recorded }, hasNews };
  }

  const first = await reviewOn(before.carried);
  let { result, carried } = first;
  if (result.status === 'failed' || result.status === 'cancelled') return result;
  try {
    if (result.notes.includes(UNSAVED)) throw new InputError(`${statePath(apart.env)} cannot be written.`);
    const memory = await readMemory(discussion);
    const isSuperseded = laterPost(result, memory.listing.head, memory.carriers) !== undefined;
    const known = ({ carried: { findings, dismissals, reset } }: typeof memory) => digest(findings, dismissals, reset);
    carried = joinCarried([memory.carried, { ...carried, ...renameTwins(carried, memory.carried, before.carried) }]);
    // Another run has posted meanwhile, or a maintainer has spoken. The verdict must know of that.
    if (known(memory) !== known(before) && result.verdict && !isSuperseded) {
      const second = await reviewOn(carried, true);
      [result, carried] = [together(result, second.result), second.carried];
      if (result.status === 'failed' || result.status === 'cancelled') return result;
    }
    result = { ...result, notes: [...result.notes, ...memory.notes] };
    const hasNews = isSuperseded ? opensMore(carried, memory.carried) : first.hasNews || memory.hasNews;
    const ended = {
      result: { ...result, pr },
      material: target,
      carried,
      memory,
      hasNews,
      failOn: result.failOn ?? failOn,
    };
    return { ...result, notes: [...result.notes, ...(await postWithLedger(discussion, ended, context))] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = `The ledger was not saved on the pull request, so the next run would not know of this one. ${error.message}`;
    return { ...result, status: 'failed', verdict: null, error: cause };
  }
}

/** Makes the state folder's ledger the one that is carried, and returns it as it is stored. */
async function restore(carried: Carried, { root, change, fingerprints }: PullTarget, { env }: Context) {
  for (const folder of ['ledgers', 'dismissals']) remove(statePath(env, folder));
  const ledger = Ledger.of({ root }, env);
  restoreSnapshot(ledger, carried, change.branch);
  let { isSaved } = ledger;
  for (const { id, reason } of carried.dismissals) {
    const finding = ledger.findFinding(id)?.finding;
    if (finding)
      isSaved &&= saveDismissal(
        env,
        { ...finding, state: 'dismissed', reason: await cleanReply(reason, fingerprints) },
        root,
      );
  }
  if (!isSaved)
    throw new InputError(`${statePath(env)} cannot be written. Make room, or set TMPDIR to another folder.`);
  return takeSnapshot(Ledger.of({ root }, env));
}

/** The second pass mostly calls no model, and then has only the verdict and the findings to add. */
function together(first: Result, second: Result): Result {
  const attempts = [...first.attempts, ...second.attempts.filter(({ cached }) => !cached)];
  const { status, verdict, findings } = second;
  return second.cached
    ? { ...first, status, verdict, findings }
    : { ...second, attempts, revision: first.revision ?? second.revision };
}
