import { resolve } from 'node:path';
import type { AgentGate } from '@adv-review/adapters/host';
import type { Env } from '@adv-review/adapters/types';
import type { SharedOptions } from './config/options.ts';
import { startRun } from './jobs/start.ts';
import type { Context } from './model/context.ts';
import type { Finding, Result } from './model/result.ts';
import type { HostDetection } from './reviewers/host/detect.ts';
import type { Route } from './reviewers/routing/route.ts';
import type { AskOptions } from './workflows/ask/options.ts';
import type { RequestCopilotOptions } from './workflows/copilot/request.ts';
import type { CallExternalOptions } from './workflows/critique/critique.ts';
import { agentGate } from './workflows/gates/agent.ts';
import type { GateFlags, GateOptions } from './workflows/gates/gate.ts';
import { pushGate } from './workflows/gates/pre-push.ts';
import type { PushCall } from './workflows/gates/push.ts';
import type { CrossValidateOptions } from './workflows/review/cross-validate.ts';
import type { ReviewOptions } from './workflows/review/options.ts';

export type { Artifact, FailureKind, Source, Usage } from '@adv-review/adapters/types';
export { type Matchable, matchFindings } from './findings/match.ts';
export { type Context, InputError, type Progress } from './model/context.ts';
export type * from './model/result.ts';
export { renderMarkdown } from './report/markdown.ts';
export type { GateFlags } from './workflows/gates/gate.ts';
export { type InstallReport, install, uninstall } from './workflows/install/install.ts';
export { type InstalledCopy, installedCopies } from './workflows/install/status.ts';
export { post } from './workflows/post/post.ts';
export type {
  AskOptions,
  CallExternalOptions,
  CrossValidateOptions,
  HostDetection,
  RequestCopilotOptions,
  ReviewOptions,
  Route,
  SharedOptions,
};

/** Where a call runs. `env` and `cwd` default to this process's. */
export interface RunOptions extends Pick<Context, 'signal' | 'onProgress'> {
  env?: Env;
  cwd?: string;
}

function contextOf({ env = process.env, cwd = '.', signal, onProgress }: RunOptions): Context {
  return { env, cwd: resolve(cwd), signal, onProgress };
}

/** The structured review. Never rejects: look at `status` and `verdict`. */
export async function review(options: ReviewOptions & RunOptions = {}): Promise<Result> {
  return startRun('review', options, contextOf(options));
}

/** Another vendor's critique of a text, in `answer`. Never rejects: look at `status`. */
export async function callExternal(options: CallExternalOptions & RunOptions): Promise<Result> {
  return startRun('critique', options, contextOf(options));
}

/** Another vendor's answer to a question, in `answer`. Never rejects: look at `status`. */
export async function ask(options: AskOptions & RunOptions): Promise<Result> {
  return startRun('ask', options, contextOf(options));
}

/** Files the host's findings for a run, waits for the partner, and merges the two. Never rejects. */
export async function crossValidate(options: CrossValidateOptions & RunOptions): Promise<Result> {
  return (await import('./workflows/review/cross-validate.ts')).crossValidate(options, contextOf(options));
}

/** Requests Copilot's review on GitHub, and returns a `running` run for `getResult` to collect. Never rejects. */
export async function requestCopilot(options: RequestCopilotOptions & RunOptions): Promise<Result> {
  return (await import('./workflows/copilot/request.ts')).requestCopilot(options, contextOf(options));
}

/** A stored run, after waiting up to `wait` for it to end. An unknown id is an `InputError`. */
export async function getResult(options: { id?: string; wait?: string | number } & RunOptions): Promise<Result> {
  return (await import('./workflows/runs/manage.ts')).getResult(options, contextOf(options));
}

export async function cancel(options: { id: string } & RunOptions): Promise<Result> {
  return (await import('./workflows/runs/manage.ts')).cancelRun(options.id, contextOf(options));
}

export async function dismiss(options: { id: string; reason: string } & RunOptions): Promise<Finding> {
  return (await import('./workflows/review/dismiss.ts')).dismiss(options, contextOf(options));
}

/** Which coding agent this process runs under. */
export async function detectHost(options: Pick<SharedOptions, 'host'> & RunOptions = {}): Promise<HostDetection> {
  return (await import('./reviewers/host/detect.ts')).whichHost(options, contextOf(options));
}

/** Who would get the work, in order. It calls no model. */
export async function route(options: SharedOptions & RunOptions = {}): Promise<Route> {
  return (await import('./reviewers/routing/route.ts')).route(options, contextOf(options));
}

const startReview: GateOptions['startReview'] = (options, context) => startRun('review', options, context);

export const runAgentGate = (name: AgentGate, input: Promise<string>, flags: GateFlags, context: Context) =>
  agentGate(name, input, { ...flags, startReview }, context);

export const runPushGate = (call: PushCall, flags: GateFlags, context: Context) =>
  pushGate(call, { ...flags, startReview }, context);
