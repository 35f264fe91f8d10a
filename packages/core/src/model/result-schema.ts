import { ARTIFACTS, FAILURE_KINDS } from '@adv-review/adapters/types';
import * as z from 'zod/mini';

/** The gravest first. */
export const SEVERITIES = ['P0', 'P1', 'P2', 'P3'] as const;
export const FAIL_ON = [...SEVERITIES, 'never'] as const;
export const STATUSES = ['reviewed', 'partial', 'degraded', 'failed', 'running', 'cancelled'] as const;
export const VERDICTS = ['SHIP', 'REVIEW_NEEDED', 'DO_NOT_MERGE', 'PROCEED', 'RETHINK'] as const;
export const ERROR_CODES = [
  'nothing-to-review',
  'all-skipped',
  'too-many-calls',
  'no-repository',
  'no-question',
  'no-findings',
  'no-such-run',
  'no-run-here',
  'already-sealed',
  'conversation-busy',
  'queue-full',
  'damaged-store',
  'no-sandbox',
] as const;

/** It keeps the fields that a later version adds, though its type does not know them. */
const object = z.looseObject as unknown as typeof z.object;

/** For what the published JSON Schema should say. */
const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  schema.check(z.describe(description));

const strings = z.array(z.string());
const optionalString = z.optional(z.string());
const optionalNumber = z.optional(z.number());
const optionalBoolean = z.optional(z.boolean());
const verdict = z.nullable(z.enum(VERDICTS));
/** `model` is empty when the tool chose and did not say. */
const answerer = { reviewer: z.string(), vendor: z.string(), model: z.string() };

export const proofSchema = object({
  outcome: described(
    z.enum(['reproduced', 'refuted', 'unproven']),
    'Reproduced: the test failed here, and passed on the base or with a fix. A refuted finding still blocks.',
  ),
  by: described(z.string(), 'The reviewer that tried. Empty when none answered.'),
  vendor: z.string(),
  reason: z.string(),
  command: described(z.string(), 'The test, as it was run in the sandbox. Empty when there is none.'),
  files: z.array(object({ path: z.string(), content: z.string() })),
  output: described(z.string(), 'The end of what the test printed, masked.'),
  regression: described(z.boolean(), 'The test passes on the base.'),
});

export const findingSchema = object({
  id: z.string(),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  file: z.nullable(z.string()),
  line: z.nullable(z.number()),
  quote: z.string(),
  problem: z.string(),
  impact: z.string(),
  recommendation: z.string(),
  confidence: z.enum(['high', 'medium', 'low']),
  origin: z.enum(['cross-validated', 'external-only', 'host-only', 'local']),
  reviewers: strings,
  evidence: described(z.enum(['verified', 'relocated', 'unverified']), 'Whether the quote was found where cited.'),
  state: described(
    z.enum(['new', 'open', 'inherited', 'fixed', 'withdrawn', 'dismissed']),
    'Only new and open findings count. An inherited one is open in the base.',
  ),
  reason: described(optionalString, 'Why it is fixed, withdrawn or dismissed.'),
  valueHash: described(
    optionalString,
    'Of a credential: 24 bits that tell it from another, and that countless values share.',
  ),
  proof: z.optional(proofSchema),
  /** The cited lines and their neighbours, masked. `start` is the number of the first. */
  frame: z.optional(object({ start: z.number(), lines: strings })),
  /** The findings that were merged into this one. */
  merged: z.optional(z.array(object({ id: z.string(), title: z.string() }))),
});

const attempt = object({
  ...answerer,
  ms: z.number(),
  outcome: z.enum(['ok', ...FAILURE_KINDS]),
  access: described(z.enum(['tree', 'material']), 'Whether the reviewer could read the reviewed tree.'),
  whyMaterial: described(optionalString, 'Why the reviewer did not have the repository tools, where there are any.'),
  read: described(z.optional(strings), 'The files that it opened with them.'),
  usage: object({
    inputTokens: optionalNumber,
    cachedTokens: optionalNumber,
    outputTokens: optionalNumber,
    costUsd: optionalNumber,
  }),
  message: described(optionalString, "On a failure: the tool's own words."),
  fix: described(optionalString, 'On a failure: what to do.'),
  task: described(z.optional(z.enum(['prove', 'fix'])), 'What it was asked for, where that was no review.'),
  shard: described(optionalNumber, 'Which part of a split review, from 1.'),
  cached: described(optionalBoolean, 'This reviewer confirmed some of the target in an earlier run.'),
});

const panelMember = object({
  ...answerer,
  ms: z.number(),
  status: z.enum(['reviewed', 'partial', 'degraded']),
  verdict,
  findings: z.number(),
});

const bestOf = object({
  asked: z.number(),
  candidates: z.array(object({ ...answerer, answer: z.string() })),
  pick: described(z.nullable(z.number()), 'An index into candidates. Null when no judge ruled: answer is the first.'),
  reason: optionalString,
  judge: z.optional(object(answerer)),
});

const fixRound = object({
  fixer: object(answerer),
  outcome: described(
    z.enum(['reviewed', 'unreviewed', 'rolled-back', 'no-edit']),
    'The edits of the first two are in the patch.',
  ),
  summary: described(z.string(), "The fixer's own words."),
  files: strings,
  fixed: described(strings, 'The blockers that it ended, by id.'),
  raised: described(strings, 'The blockers that its review found.'),
  broke: described(optionalString, 'The command that passed before its edit, and no longer did.'),
});

export const resultSchema = object({
  format: z.literal(1),
  id: z.string(),
  kind: described(
    z.enum(['review', 'check', 'fix', 'critique', 'ask']),
    'A run of prove is a review. The verdict of a fix is on the code with its patch. A critique is a run of call-external, and has no verdict.',
  ),
  status: described(
    z.enum(STATUSES),
    'Read this first: an empty list of findings means nothing unless it is "reviewed".',
  ),
  verdict: described(verdict, 'Computed from the findings. Null unless a structured review took place.'),
  artifact: z.enum(ARTIFACTS),
  target: described(z.string(), 'What was reviewed, in words.'),
  targetArguments: described(z.optional(strings), 'How the command line names the target.'),
  head: described(optionalString, 'The commit that was reviewed, or that the uncommitted work rested on.'),
  stale: described(optionalBoolean, 'The target has changed since it was read.'),
  sealed: described(z.optional(strings), 'For check: the blind runs on this work that wait for their host.'),
  next: described(optionalString, 'For check: the command to run next.'),
  host: z.string(),
  author: strings,
  independent: described(z.nullable(z.boolean()), 'Null when no author is known, or nobody answered.'),
  summary: z.string(),
  revision: described(z.nullable(z.string()), 'A revised plan or prompt, or a patch. Only apply puts it in place.'),
  findings: z.array(findingSchema),
  coverage: object({
    reviewed: strings,
    unconfirmed: described(strings, 'No other vendor has proved to have read all of it.'),
    earlier: described(
      z.optional(object({ files: strings, lines: z.number(), linesSent: z.number() })),
      'Where some was confirmed earlier: the files not sent at all, the changed lines in all, and those that this run sent.',
    ),
    skipped: z.array(object({ path: z.string(), reason: z.string() })),
  }),
  attempts: z.array(attempt),
  notes: described(strings, 'What the reader must know to trust the rest, a sentence each.'),
  startedAt: described(z.string(), 'ISO 8601.'),
  ms: z.number(),
  error: described(optionalString, 'Why the status is failed or cancelled.'),
  errorCode: z.optional(z.enum(ERROR_CODES)),
  errorFacts: z.optional(object({ run: described(optionalString, 'The run that stands in the way.') })),
  failOn: described(z.optional(z.enum(FAIL_ON)), "The --fail-on that the review was given, or the project's."),
  threshold: described(
    z.optional(z.enum(SEVERITIES)),
    "The project's failOn, where nothing overruled it. An open finding this grave rules out SHIP.",
  ),
  focus: optionalString,
  root: described(optionalString, 'The repository that the paths are relative to.'),
  reportPath: described(optionalString, 'The saved Markdown report.'),
  revisionApplies: described(optionalBoolean, 'Whether git apply --check accepts the revision, when that is a patch.'),
  cached: described(optionalBoolean, 'True when earlier reviews cover everything, so no model was called.'),
  brief: described(optionalString, "For the host's own review: beside a blind run, or in place of a degraded one."),
  findingsPath: described(optionalString, 'Set while a blind run is sealed: its findings and verdict are hidden.'),
  /** Pairs that cross-validation almost merged, by finding id. */
  nearMisses: z.optional(z.array(object({ external: z.string(), host: z.string() }))),
  corrected: described(z.optional(strings), 'The findings that this call merged or parted.'),
  panel: z.optional(z.array(panelMember)),
  /** Counted from 1. `resumed`: the same conversation got the delta. `delta`: a new one did, with the open findings. */
  round: z.optional(object({ number: z.number(), mode: z.enum(['full', 'resumed', 'delta']) })),
  /** `base` and `head` are the commits that were compared. */
  pr: z.optional(object({ url: z.string(), number: z.number(), base: z.string(), head: z.string() })),
  answer: optionalString,
  sources: z.optional(z.array(object({ url: z.string(), title: optionalString }))),
  checked: described(optionalBoolean, 'For research: whether the pass that checks the claims took place.'),
  session: z.optional(object({ name: z.string(), turn: described(z.number(), 'From 1.') })),
  bestOf: z.optional(bestOf),
  revisionBy: described(optionalString, 'The vendor that wrote the revision.'),
  fixRounds: z.optional(z.array(fixRound)),
  applied: described(optionalBoolean, 'For fix: whether --apply has put the patch into the working folder.'),
  patch: described(optionalString, 'The edits of ask --write or fix. Empty when there were none.'),
  patchPath: described(optionalString, 'The patch as a file, never masked.'),
  patchMasked: described(optionalBoolean, 'Credentials are masked in patch, and git refuses it: use patchPath.'),
  patchApplies: described(
    optionalBoolean,
    "Whether git apply --check accepted it in the user's tree as the run ended.",
  ),
});

/** The compiler spells its return type out, which gives the published declarations a `Result` without zod. */
export const parseResult = (value: unknown) => resultSchema.parse(value);
