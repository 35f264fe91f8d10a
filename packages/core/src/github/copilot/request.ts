import * as z from 'zod/mini';
import { loadSettings } from '../../config/settings.ts';
import { type Context, InputError } from '../../context.ts';
import { groundSecrets } from '../../findings/ground.ts';
import { refuseRecursion } from '../../host/guards.ts';
import type { Result } from '../../result.ts';
import type { ReviewOptions } from '../../review/options.ts';
import { prepareJob } from '../../review/review.ts';
import { remove } from '../../runs/files.ts';
import { placeOf } from '../../runs/lifecycle.ts';
import { saveMaterial } from '../../runs/material.ts';
import { runPath, saveRun } from '../../runs/store.ts';
import { parsePullUrl, pullPath } from '../address.ts';
import { hasStatus, openApi } from '../api.ts';
import { listReviews, readPull } from '../pull.ts';
import { COPILOT_LOGIN, isCopilots } from './claims.ts';
import { saveRequest } from './pending.ts';

/** GitHub takes no instructions with the request. */
const UNSUPPORTED = ['focus', 'stance', 'against', 'path', 'blind', 'panel', 'followup', 'restart', 'effort'] as const;

/** Asks GitHub for Copilot's review, and stores a running run that no process owns. `collectCopilot` ends it. */
export async function requestCopilot(options: ReviewOptions, draft: Result, context: Context): Promise<Result> {
  const { env } = context;
  refuseRecursion(env);
  const needsPull = new InputError('Copilot reviews only pull requests. Add --pr N, or name another reviewer.');
  if (options.pr === undefined) throw needsPull;
  const unsupported = UNSUPPORTED.find((name) => options[name] !== undefined && options[name] !== false);
  if (unsupported) throw new InputError(`--${unsupported} has no effect on Copilot's review. Leave it out.`);

  const settings = loadSettings({ ...options, with: undefined }, env);
  const { target, identity } = await prepareJob(options, settings, context);
  const { pr } = target;
  if (!pr) throw needsPull;
  const address = parsePullUrl(pr.url);
  const api = openApi(address.host, context);
  const [pull, reviews] = await Promise.all([readPull(api, address), listReviews(api, address)]);
  if (pull.state !== 'open') throw new InputError(`Pull request ${pr.number} is closed, so Copilot cannot review it.`);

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
  };
  const known = reviews.filter(isCopilots).map(({ id }) => id);
  if (!saveRequest(env, draft.id, { known, timeoutMs: settings.timeoutMs }) || !saveMaterial(env, draft.id, target)) {
    throw new InputError(`${runPath(env, '')} cannot be written, so Copilot's review could not be collected.`);
  }
  await api
    .post(`${pullPath(address)}/requested_reviewers`, { reviewers: [COPILOT_LOGIN] }, z.object({}))
    .catch((error) => {
      remove(runPath(env, draft.id));
      if (!hasStatus(error, 422)) throw error;
      throw new InputError(`Copilot code review may not be enabled for this account or repository. ${error.message}`);
    });
  saveRun(env, { result, place: placeOf(context) });
  return result;
}
