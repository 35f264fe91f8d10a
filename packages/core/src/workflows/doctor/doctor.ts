import { existsSync } from 'node:fs';
import { reviewerNamed, reviewers } from '@adv-review/adapters';
import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { Env, Login, Reviewer, Vendor } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { toggle } from '../../config/option-kinds.ts';
import { routingOptions } from '../../config/options.ts';
import type { Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import type { Attempt } from '../../model/result.ts';
import { checkSandbox, type SandboxCheck } from '../../repository/sandbox/sandbox.ts';
import { SYSTEM_PROMPT } from '../../review/prompts/instructions.ts';
import { readProse, takeTurn } from '../../reviewers/dispatch/turn.ts';
import { tooOld, updateAdvice, versionIn } from '../../reviewers/installation/advice.ts';
import { refuseRecursion, sandboxBlock } from '../../reviewers/installation/guards.ts';
import { findInstallation } from '../../reviewers/installation/installation.ts';
import type { Candidate } from '../../reviewers/installation/machine.ts';
import { RULES } from '../../reviewers/installation/outcomes.ts';
import { candidatesOf } from '../../reviewers/routing/chain.ts';
import { type CoolDown, coolDownOf } from '../../reviewers/routing/health.ts';
import { oneSubscriptionAdvice } from '../../reviewers/routing/one-subscription.ts';
import { whyToolExcluded } from '../../reviewers/routing/without.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { remove, saveText } from '../../system/files.ts';
import { configFile, statePath } from '../../system/folders.ts';
import { type Route, routeFor, settingsHere } from '../route/route.ts';
import ping from './ping.md?raw';

export const doctorOptions = z.extend(routingOptions, {
  live: toggle('Make one tiny real call to each reviewer', 'Make a tiny real call to each'),
});

/** What works here, and how to fix the rest. */
export interface Diagnosis extends Pick<Route, 'settings' | 'notes'> {
  /** Whether some reviewer in the chain looks able to answer. */
  ready: boolean;
  host: string;
  author: Vendor[];
  /** The reviewers that would be asked, in order. */
  chain: string[];
  config: { path: string; exists: boolean };
  state: { path: string; writable: boolean };
  /** Set inside a host's sandbox that has no network. No tool is looked at then. */
  sandbox?: { message?: string; fix?: string };
  /** Whether `prove` can run the repository's code in a sandbox here. */
  prove: SandboxCheck;
  tools: ToolCheck[];
  /** What can be done where every working reviewer is of one vendor, which may be the author's. */
  oneSubscription?: string[];
}

/** With `live`, it makes one tiny call to each installed reviewer. */
export async function doctor(options: z.infer<typeof doctorOptions>, context: Context): Promise<Diagnosis> {
  const { env } = context;
  const here = await settingsHere(options, context);
  const { settings } = here;
  const blocked = await sandboxBlock(env);
  if (options.live) refuseRecursion(env);
  const checked = reviewers.filter(
    ({ name }) => !blocked && (settings.with?.some((entry) => entry.reviewer === name) ?? true),
  );
  const [prove, ...tools] = await Promise.all([
    checkSandbox(context),
    ...checked.map((reviewer) => checkTool(reviewer, settings, Boolean(options.live), context)),
  ]);
  const { host, author, chain, settings: given, notes } = await routeFor(here, context);
  const order = [...new Set(chain.map(({ reviewer }) => reviewer))];

  const trial = statePath(env, `trial-${process.pid}`);
  return {
    ready: tools.some(({ reviewer, state }) => state === 'ready' && order.includes(reviewer)),
    host,
    author,
    chain: order,
    config: { path: configFile(env), exists: existsSync(configFile(env)) },
    settings: given,
    notes,
    state: { path: statePath(env), writable: saveText(trial, 'trial') && remove(trial) },
    sandbox: blocked && { message: blocked.message, fix: blocked.fix },
    prove,
    tools,
    oneSubscription: adviceFor(tools, author, settings, env),
  };
}

function adviceFor(tools: ToolCheck[], author: Vendor[], settings: Settings, env: Env): string[] | undefined {
  const working = tools.filter(({ state }) => state === 'ready');
  const [vendor, ...others] = new Set(working.flatMap(({ models }) => models.map(({ vendor }) => vendor)));
  const own = working[0] && reviewerNamed(working[0].reviewer);
  if (!own || others.length > 0 || vendor === UNKNOWN_VENDOR || settings.with || settings.forceDegraded)
    return undefined;
  if (author.length > 0 && !author.some((each) => each === vendor)) return undefined;
  return oneSubscriptionAdvice(own, env, (tool) => !whyToolExcluded(tool, settings));
}

const LIVE_TIMEOUT_MS = 60_000;

/** How one reviewer's tool stands on this machine. */
export interface ToolCheck {
  reviewer: string;
  label: string;
  /** `unused` is a reviewer that joins only when named, and has not been. `excluded` is one that `without` rules out. */
  state: 'ready' | 'trouble' | 'missing' | 'unused' | 'excluded';
  /** Why it is `excluded`. */
  reason?: string;
  path: string | null;
  version: string | null;
  /** Advice only: a gateway can work while the tool says that it is logged out. */
  login: Login | null;
  /** What a review would try, in order. */
  models: { id: string | null; vendor: string; billing: string; coolDown?: CoolDown }[];
  /** What we pass that this version no longer accepts. */
  rejectedFlags: string[];
  live?: Attempt;
  fixes: string[];
}

async function checkTool(reviewer: Reviewer, settings: Settings, live: boolean, context: Context): Promise<ToolCheck> {
  const names = { reviewer: reviewer.name, label: reviewer.label };
  const unseen = { ...names, path: null, version: null, login: null, models: [], rejectedFlags: [], fixes: [] };
  const reason = whyToolExcluded(reviewer, settings);
  if (reason) return { ...unseen, state: 'excluded', reason };
  const { path, missing, machine, refusal } = await findInstallation(reviewer, settings, context);
  const known = { ...names, path };
  const blank = { ...unseen, path };
  const named = settings.with?.find((entry) => entry.reviewer === reviewer.name);
  if (reviewer.optIn && !settings.reviewers[reviewer.name]?.models && !named)
    return { ...blank, state: 'unused', fixes: [] };
  if (missing) return { ...blank, state: 'missing', fixes: [RULES.missing.fix(reviewer)] };

  const [started, login, rejectedFlags, found] = await Promise.all([
    path && machine.probe(['--version']),
    reviewer.login(machine),
    reviewer.rejectedFlags(machine),
    candidatesOf(reviewer, named?.model, settings, context),
  ]);
  if (!Array.isArray(found) && found.isExcluded) return { ...blank, state: 'excluded', reason: found.reason };
  const candidates = Array.isArray(found) ? found : [];
  const attempt = live && candidates[0] ? await callOnce(candidates[0], settings, context) : undefined;
  const models = candidates.map((candidate) => ({
    id: candidate.model.id,
    vendor: candidate.model.vendor,
    billing: reviewer.billing(candidate.model, machine).text,
    coolDown: coolDownOf(candidate, context.env),
  }));

  const loggedOut = models.length === 0 || (login.state === 'logged-out' && !attempt);
  const version = started ? versionIn(started.stdout) : undefined;
  const obstacle = tooOld(reviewer, version) ?? refusal;
  const others = [
    started && started.exitCode !== 0 && `It does not start. Reinstall it: \`${reviewer.fixes.install}\``,
    loggedOut && RULES.auth.fix(reviewer),
    rejectedFlags.length > 0 && `${updateAdvice(reviewer)}. If it is the newest, update adv-review.`,
    attempt?.fix,
    ...models.map(({ coolDown }) => coolDown && !attempt && (coolDown.fix ?? RULES[coolDown.outcome].fix(reviewer))),
  ].flatMap((fix) => fix || []);
  // Whatever else seems wrong may come of that.
  const fixes = obstacle ? [[obstacle.message, obstacle.fix].join(' ').trim()] : others;
  return {
    ...known,
    state: fixes.length > 0 ? 'trouble' : 'ready',
    version: version ?? null,
    login: { ...login, detail: await cleanReply(login.detail) },
    models,
    rejectedFlags,
    live: attempt,
    fixes: [...new Set(fixes)],
  };
}

async function callOnce(candidate: Candidate, { timeoutMs }: Settings, context: Context): Promise<Attempt> {
  const task = {
    lane: candidate.reviewer.name,
    system: SYSTEM_PROMPT,
    timeoutMs: Math.min(timeoutMs || LIVE_TIMEOUT_MS, LIVE_TIMEOUT_MS),
    prompt: () => ping.trim(),
    read: readProse,
  };
  const impatient = { authors: [], othersWait: async () => true };
  return (await takeTurn({ ...candidate, effort: 'low' }, task, impatient, context)).attempt;
}
