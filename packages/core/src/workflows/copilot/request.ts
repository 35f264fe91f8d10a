import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { loadSettings } from '../../config/settings.ts';
import { groundSecrets } from '../../findings/ground.ts';
import { hasStatus } from '../../forges/github/api.ts';
import { openPull } from '../../forges/github/pull.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { identify } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { refuseRecursion } from '../../reviewers/installation/guards.ts';
import { saveMaterial } from '../../store/material.ts';
import { newRunId, placeOf, runPath } from '../../store/runs.ts';
import { load, remove, save } from '../../system/files.ts';
import { asResult, newResult, saveRun } from '../common/results.ts';
import { resolveTarget } from '../common/target.ts';
import { COPILOT_LOGIN, isCopilots } from './claims.ts';

/** How the list of requested reviewers may name it. */
const COPILOT_NAMES = ['Copilot', COPILOT_LOGIN];
const REQUEST_FILE = 'copilot.json';

const requestSchema = z.object({
  /** The reviews that Copilot had given before it was asked. Ids, since our clock and GitHub's may differ. */
  known: z.array(z.number()),
  /** 0 is none. */
  timeoutMs: z.number(),
});

export type PendingRequest = z.infer<typeof requestSchema>;

/** Undefined for a run that is not Copilot's. */
export const readRequest = (env: Env, id: string) => load(runPath(env, id, REQUEST_FILE), requestSchema);

export interface RequestCopilotOptions {
  failOn?: Result['failOn'];
  /** A number or a URL. */
  pr: string | number;
  /** How long Copilot may take: `30m`, or a number of seconds. 0 is no limit. */
  timeout?: string | number;
}

/**
 * Asks GitHub for Copilot's review, and stores a running run that no process owns. `collectCopilot` ends it.
 * Never throws: bad input is a `failed` result with an `error`.
 */
export async function requestCopilot(options: RequestCopilotOptions, context: Context): Promise<Result> {
  const result = await asResult('review', context, () => request(options, newResult('review'), context));
  // Or a `result` that follows would find an earlier run, and pass on its verdict.
  if (!result.id) saveRun(context.env, { result: { ...result, id: newRunId() }, place: placeOf(context) });
  return result;
}

async function request({ pr: given, timeout, failOn }: RequestCopilotOptions, draft: Result, context: Context) {
  const { env } = context;
  refuseRecursion(env);
  const needsPull = new InputError('Copilot reviews only pull requests. Add --pr N.');
  if (!given) throw needsPull;

  const settings = loadSettings({ timeout, failOn }, env);
  const target = await resolveTarget({ pr: given }, context);
  const identity = identify(await detectHost(settings.host, context), target, settings, env);
  const { pr } = target;
  if (!pr) throw needsPull;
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
    failOn,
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
