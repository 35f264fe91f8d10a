// What the published package exports: references/library.md.
import { resolve } from 'node:path';
import type * as z from 'zod/mini';
import { parseOptions } from './config/option-kinds.ts';
import { hostOptions, routingOptions } from './config/options.ts';
import { startRun } from './jobs/start.ts';
import { type Context, InputError } from './model/context.ts';
import type { Finding, Result } from './model/result.ts';
import { renderMarkdown as markdownOf } from './report/markdown.ts';
import { whichHost } from './reviewers/host/detect.ts';
import { suggest } from './system/suggest.ts';
import { applyOptions, apply as applyRun } from './workflows/apply/apply.ts';
import { askOptions } from './workflows/ask/options.ts';
import { check as checkTarget } from './workflows/check/check.ts';
import { listFindings } from './workflows/check/findings.ts';
import { checkOptions, findingsOptions, statsOptions } from './workflows/check/options.ts';
import { stats as sumUp } from './workflows/check/stats.ts';
import { keepRefusal, refusal } from './workflows/common/results.ts';
import { requestCopilot as askCopilot, requestCopilotOptions } from './workflows/copilot/request.ts';
import { critiqueOptions } from './workflows/critique/critique.ts';
import { fixOptions } from './workflows/fix/options.ts';
import { crossValidate as mergeReviews } from './workflows/review/cross-validate.ts';
import { dismiss as dismissFindings } from './workflows/review/dismiss.ts';
import { crossValidateOptions, dismissOptions, reviewOptions } from './workflows/review/options.ts';
import { route as findRoute } from './workflows/route/route.ts';
import { cancelOptions, cancelRun, getResult as findResult, resultOptions } from './workflows/runs/manage.ts';

export type { Artifact, FailureKind, Source, Usage } from '@adv-review/adapters/types';
export { type Matchable, matchFindings } from './findings/match.ts';
export { InputError, type Progress } from './model/context.ts';
export type * from './model/result.ts';
export type { HostDetection } from './reviewers/host/detect.ts';
export type { Applied } from './workflows/apply/apply.ts';
export type { ListedFinding } from './workflows/check/findings.ts';
export type { ReviewerStats } from './workflows/check/stats.ts';
export type { Route } from './workflows/route/route.ts';

/** Where a call runs. `env` and `cwd` default to this process's. */
export type RunOptions = Partial<Pick<Context, 'env' | 'cwd' | 'signal' | 'onProgress'>>;

type Schema<Options> = z.ZodMiniType<Options> & { shape: object };
type Work<Options, Value> = (options: Options, context: Context) => Promise<Value>;
type Takes<Options> = object extends Options ? [options?: Options & RunOptions] : [options: Options & RunOptions];

/** Passing over `dryRun` or a misspelt `without` would send code that the caller meant to hold back. */
function refuseUnknown(options: object, names: string[]): void {
  const [unknown] = Object.entries(options).find(([name, value]) => value !== undefined && !names.includes(name)) ?? [];
  if (unknown) throw new InputError(`There is no option ${JSON.stringify(unknown)}. ${suggest(unknown, names)}`);
}

/** The options' type is spelled out anew, which keeps zod out of the published declarations. */
function expose<Options, Value>(schema: Schema<Options>, work: Work<Options, Value>, kind?: Result['kind']) {
  return async (...[given]: Takes<{ [Name in keyof Options]: Options[Name] }>): Promise<Value> => {
    const { env = process.env, cwd = '.', signal, onProgress, ...options }: RunOptions = given ?? {};
    const context = { env, cwd: resolve(cwd), signal, onProgress };
    try {
      refuseUnknown(options, Object.keys(schema.shape));
      return await work(parseOptions(schema, options), context);
    } catch (error) {
      if (!kind) throw error;
      const refused = refusal(kind, error, context);
      return ('background' in options && options.background ? keepRefusal(refused, context) : refused) as Value;
    }
  };
}

/** The structured review. Never rejects: look at `status` and `verdict`. */
export const review = expose(reviewOptions, (...args) => startRun('review', ...args), 'review');
/** `review`, and then a test for each blocker, run in a sandbox. Never rejects. */
export const prove = expose(reviewOptions, (...args) => startRun('prove', ...args), 'review');
/** Fixes the blockers on a copy, and returns the `patch`. Its verdict is on the code with that patch. Never rejects. */
export const fix = expose(fixOptions, (...args) => startRun('fix', ...args), 'fix');
/** Another vendor's critique of a text, in `answer`. Never rejects: look at `status`. */
export const callExternal = expose(critiqueOptions, (...args) => startRun('critique', ...args), 'critique');
/** Another vendor's answer to a question, in `answer`. Never rejects: look at `status`. */
export const ask = expose(askOptions, (...args) => startRun('ask', ...args), 'ask');
/** Files the host's findings for a run, waits for the partner, and merges the two. Never rejects. */
export const crossValidate = expose(crossValidateOptions, mergeReviews, 'review');
/** Requests Copilot's review on GitHub, and returns a `running` run for `getResult` to collect. Never rejects. */
export const requestCopilot = expose(requestCopilotOptions, askCopilot, 'review');
/** A stored run, after waiting up to `wait` for it to end. An unknown id is an `InputError`. */
export const getResult = expose(resultOptions, findResult);
export const cancel = expose(cancelOptions, ({ id }, context) => cancelRun(id, context));
/** Given one id it returns that finding, and given a list, a list. */
export const dismiss = expose(dismissOptions, async (options, context) => {
  const findings = await dismissFindings(options, context);
  return typeof options.id === 'string' && findings.length === 1 ? findings[0] : findings;
}) as <Id extends string | string[]>(
  options: { id: Id; reason?: string; undo?: boolean } & RunOptions,
) => Promise<Id extends string ? Finding : Finding[]>;
/** Whether the target is covered and nothing open blocks it. It calls no model, and never rejects: look at `verdict`. */
export const check = expose(checkOptions, checkTarget, 'check');
/** Puts a run's patch or revised plan into the working folder. One that does not fit is an `InputError`. */
export const apply = expose(applyOptions, applyRun);
/** What is open in this repository, by branch. */
export const findings = expose(findingsOptions, listFindings);
/** What each reviewer has cost and found. */
export const stats = expose(statsOptions, async (options, context) => sumUp(options, context));
/** Which coding agent this process runs under. */
export const detectHost = expose(hostOptions, whichHost);
/** Who would get the work, in order. It calls no model. */
export const route = expose(routingOptions, findRoute);
export const renderMarkdown = (result: Result): string => markdownOf(result);

type OptionsOf<Call extends (options: never) => unknown> = Omit<NonNullable<Parameters<Call>[0]>, keyof RunOptions>;
export type ReviewOptions = OptionsOf<typeof review>;
export type FixOptions = OptionsOf<typeof fix>;
export type CheckOptions = OptionsOf<typeof check>;
export type CallExternalOptions = OptionsOf<typeof callExternal>;
export type AskOptions = OptionsOf<typeof ask>;
export type CrossValidateOptions = OptionsOf<typeof crossValidate>;
export type RequestCopilotOptions = OptionsOf<typeof requestCopilot>;
export type SharedOptions = OptionsOf<typeof route>;
