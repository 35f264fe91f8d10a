import { ARTIFACTS, FAILURE_KINDS } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { ERROR_CODES, FAIL_ON, type Finding, type Result, SEVERITIES, STATUSES, VERDICTS } from './result.ts';

/** The type without the index signatures that keep its objects open to added fields. */
type Closed<Type> = Type extends (infer Item)[]
  ? Closed<Item>[]
  : Type extends object
    ? { [Key in keyof Type as string extends Key ? never : Key]: Closed<Type[Key]> }
    : Type;
type Complete<Type> = Type extends object ? { [Key in keyof Type]-?: Complete<Type[Key]> } : Type;
type Same<A, B> = [A, B, Complete<A>, Complete<B>] extends [B, A, Complete<B>, Complete<A>] ? unknown : never;

/** Compiles only while the schema and the interface agree on every field, optional ones included. */
const schemaOf =
  <Type>() =>
  <Schema extends z.ZodMiniType>(schema: Schema & Same<Closed<z.output<Schema>>, Type>): Schema =>
    schema;

const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string) =>
  schema.check(z.describe(description));

const strings = z.array(z.string());
const optionalString = z.optional(z.string());
const optionalNumber = z.optional(z.number());
const optionalBoolean = z.optional(z.boolean());
const verdict = z.nullable(z.enum(VERDICTS));
const answerer = { reviewer: z.string(), vendor: z.string(), model: z.string() };
const reviewer = { ...answerer, ms: z.number() };

export const findingSchema = schemaOf<Finding>()(
  z.looseObject({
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
    state: described(z.enum(['new', 'open', 'fixed', 'dismissed']), 'Only new and open findings count.'),
    reason: optionalString,
    frame: z.optional(z.looseObject({ start: z.number(), lines: strings })),
    merged: z.optional(z.array(z.looseObject({ id: z.string(), title: z.string() }))),
  }),
);

const attempt = z.looseObject({
  ...reviewer,
  outcome: z.enum(['ok', ...FAILURE_KINDS]),
  access: described(z.enum(['tree', 'material']), 'Whether the reviewer could read the reviewed tree.'),
  usage: z.looseObject({
    inputTokens: optionalNumber,
    cachedTokens: optionalNumber,
    outputTokens: optionalNumber,
    costUsd: optionalNumber,
  }),
  message: optionalString,
  fix: optionalString,
  shard: optionalNumber,
  cached: optionalBoolean,
});

const panelMember = z.looseObject({
  ...reviewer,
  status: z.enum(['reviewed', 'partial', 'degraded']),
  verdict,
  findings: z.number(),
});

export const resultSchema = schemaOf<Result>()(
  z.looseObject({
    format: z.literal(1),
    id: z.string(),
    kind: z.enum(['review', 'critique', 'ask']),
    status: described(
      z.enum(STATUSES),
      'Read this first: an empty list of findings means nothing unless it is "reviewed".',
    ),
    verdict: described(verdict, 'Computed from the findings. Null unless a structured review took place.'),
    artifact: z.enum(ARTIFACTS),
    target: z.string(),
    host: z.string(),
    author: strings,
    independent: described(z.nullable(z.boolean()), 'Null when no author is known, or nobody answered.'),
    summary: z.string(),
    revision: described(z.nullable(z.string()), 'A revised plan or prompt, or a patch. It is never applied.'),
    findings: z.array(findingSchema),
    coverage: z.looseObject({
      reviewed: strings,
      unconfirmed: described(strings, 'Sent, but no reviewer proved to have read all of it.'),
      skipped: z.array(z.looseObject({ path: z.string(), reason: z.string() })),
    }),
    attempts: z.array(attempt),
    notes: strings,
    startedAt: z.string(),
    ms: z.number(),
    error: optionalString,
    errorCode: z.optional(z.enum(ERROR_CODES)),
    errorFacts: z.optional(z.looseObject({ run: optionalString })),
    failOn: z.optional(z.enum(FAIL_ON)),
    focus: optionalString,
    root: optionalString,
    reportPath: optionalString,
    revisionApplies: optionalBoolean,
    cached: optionalBoolean,
    brief: optionalString,
    findingsPath: described(optionalString, 'Set while a blind run is sealed: its findings and verdict are hidden.'),
    nearMisses: z.optional(z.array(z.looseObject({ external: z.string(), host: z.string() }))),
    panel: z.optional(z.array(panelMember)),
    round: z.optional(z.looseObject({ number: z.number(), mode: z.enum(['full', 'resumed', 'delta']) })),
    pr: z.optional(z.looseObject({ url: z.string(), number: z.number(), base: z.string(), head: z.string() })),
    answer: optionalString,
    sources: z.optional(z.array(z.looseObject({ url: z.string(), title: optionalString }))),
    checked: described(optionalBoolean, 'For research: whether the pass that checks the claims took place.'),
    session: z.optional(z.looseObject({ name: z.string(), turn: z.number() })),
    bestOf: z.optional(
      z.looseObject({
        asked: z.number(),
        candidates: z.array(z.looseObject({ ...answerer, answer: z.string() })),
        pick: described(z.nullable(z.number()), 'An index into candidates. Null when no judge ruled.'),
        reason: optionalString,
        judge: z.optional(z.looseObject(answerer)),
      }),
    ),
    patch: optionalString,
    patchPath: described(optionalString, 'The patch as a file, never masked.'),
    patchMasked: described(optionalBoolean, 'Credentials are masked in patch, and git refuses it: use patchPath.'),
    patchApplies: optionalBoolean,
  }),
);
