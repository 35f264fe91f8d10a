import * as core from '@adv-review/core';
import * as z from 'zod/mini';
import { type Call, DEFAULT_WAIT_SECONDS, LONGEST_WAIT_SECONDS } from './call.ts';
import { callerOf } from './caller.ts';
import { renderDiagnosis } from './markdown.ts';
import { previewReply, replyWith } from './reply.ts';
import { enter, requireRun } from './roots.ts';
import { defineTool } from './tool.ts';

/** Leaves time for the probes that come before a live call. */
const LIVE_SECONDS = LONGEST_WAIT_SECONDS - 10;

const optional = <Schema extends z.ZodMiniType>(schema: Schema, hint: string) =>
  z.optional(schema.check(z.describe(hint)));
const cwd = optional(z.string(), 'Absolute path of the project');
const seconds = z.number().check(z.minimum(0));
const waitSeconds = optional(seconds, `Default ${DEFAULT_WAIT_SECONDS}, at most ${LONGEST_WAIT_SECONDS}`);
const finding = { severity: z.string(), title: z.string() };

const runOutput = { id: z.string(), status: z.enum(core.STATUSES), next: z.optional(z.string()) };
const reviewOutput = {
  ...runOutput,
  verdict: z.literal([...core.VERDICTS, null]),
  findings: z.array(z.looseObject({ id: z.string(), ...finding })),
};

/** A request's end stops only the wait: a client that gives up on its own timeout cancels in the same way as a user. */
function timesOf({ site, msLeft }: Call, seconds: number | undefined) {
  // Even a call that asks for no wait is told of bad input, or given its stored review.
  const beginBy = Date.now() + msLeft(Math.max(seconds ?? 0, DEFAULT_WAIT_SECONDS));
  return { signal: site.context.signal, beginBy, endBy: Date.now() + msLeft(seconds) };
}

const review = defineTool({
  description:
    "Adversarial review of code or a plan by another vendor's model. Give at most one of file, text, uncommitted, " +
    'staged, base, commit, pr; the default is all work not on the trunk. Only the verdict SHIP or PROCEED is a pass.',
  // It writes nothing but its own record of the run. Without this hint, `codex exec` refuses the call.
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: { cwd, ...z.omit(core.reviewOptions, { failOn: true }).shape, ...core.dryRunOption, waitSeconds },
  output: { ...reviewOutput, status: z.enum([...core.STATUSES, 'dry-run']) },
  async run({ dryRun, waitSeconds, ...given }, call) {
    const prepare = () => [{ ...given, ...callerOf(given, call), background: !dryRun }, enter(given, call)] as const;
    if (dryRun) return previewReply(await core.previewReview(...prepare()));
    return replyWith('review', call, () => {
      const [options, context] = prepare();
      const start = (context: core.Context) => core.startRun('review', options, context);
      const times = timesOf(call, given.blind || given.background ? 0 : waitSeconds);
      return core.startAndWait({ kind: 'review', start, ...times }, context);
    });
  },
});

const check = defineTool({
  description:
    'Whether every changed line is already reviewed, with nothing open. Calls no model. Only SHIP is a pass.',
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: {
    cwd,
    ...z.pick(core.checkOptions, {
      file: true,
      uncommitted: true,
      staged: true,
      base: true,
      commit: true,
      pr: true,
      path: true,
    }).shape,
  },
  output: reviewOutput,
  run: (given, call) =>
    replyWith('check', call, () => core.check({ ...given, ...callerOf({}, call) }, enter(given, call))),
});

const crossValidate = defineTool({
  description: "File your own findings for a blind review, and get them merged with the other model's.",
  // Filed findings are sealed for good.
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: {
    ...z.omit(core.crossValidateOptions, { file: true, wait: true }).shape,
    findings: optional(z.array(z.looseObject(finding)), 'As the brief says; [] for none. Needed once'),
    waitSeconds,
  },
  output: reviewOutput,
  run({ findings, waitSeconds, ...options }, call) {
    // Pairs are corrected only after the findings were filed, so an empty list beside them files nothing.
    const filed = (options.same || options.distinct) && findings?.length === 0 ? undefined : findings;
    const merge = () => {
      requireRun(options.id, call);
      return core.crossValidate({ ...options, findings: filed, wait: `${call.msLeft(waitSeconds)}ms` }, call.context);
    };
    return replyWith('review', call, merge, 'cross_validate');
  },
});

const ask = defineTool({
  description: "Put a question to another vendor's model, which can read the project or search the web and X.",
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: { ...z.omit(core.askOptions, { write: true, artifact: true }).shape, cwd, waitSeconds },
  output: { ...runOutput, answer: z.optional(z.string()) },
  run: ({ cwd, waitSeconds, ...given }, call) =>
    replyWith('ask', call, () => {
      const options = { ...given, ...callerOf(given, call), background: true };
      const start = (context: core.Context) => core.startRun('ask', options, context);
      const times = timesOf(call, given.background ? 0 : waitSeconds);
      return core.startAndWait({ kind: 'ask', start, ...times }, enter({ cwd }, call));
    }),
});

const jobStatus = defineTool({
  description: 'Wait for a running review or question, and get its result.',
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: { id: core.resultOptions.shape.id, cwd, waitSeconds },
  output: runOutput,
  run: ({ id, cwd, waitSeconds }, call) =>
    replyWith('review', call, () => {
      if (id !== undefined) requireRun(id, call);
      const context = id === undefined ? enter({ cwd }, call) : call.context;
      return core.getResult({ id, wait: `${call.msLeft(waitSeconds)}ms` }, context);
    }),
});

const cancel = defineTool({
  description: 'Stop a run.',
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  input: core.cancelOptions.shape,
  output: runOutput,
  async run({ id }, call) {
    const reply = await replyWith('review', call, () => {
      requireRun(id, call);
      return core.cancelRun(id, call.context);
    });
    // Here it is what was asked for.
    return reply.structuredContent.status === 'cancelled' ? { ...reply, isError: false } : reply;
  },
});

const doctor = defineTool({
  description: 'Which reviewers work here, and how to fix the rest.',
  annotations: { readOnlyHint: true, openWorldHint: true },
  input: { cwd, ...z.pick(core.doctorOptions, { live: true, host: true, author: true, with: true }).shape },
  output: { ready: z.boolean(), host: z.string(), chain: z.array(z.string()) },
  async run({ cwd, ...given }, call) {
    const options = { ...given, ...callerOf(given, call), timeout: LIVE_SECONDS };
    const diagnosis = await core.doctor(options, cwd ? enter({ cwd }, call) : call.context);
    return { content: [{ type: 'text', text: renderDiagnosis(diagnosis) }], structuredContent: { ...diagnosis } };
  },
});

export const TOOLS = { review, check, cross_validate: crossValidate, ask, job_status: jobStatus, cancel, doctor };
