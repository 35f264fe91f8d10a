// What a ledger stores. model/change.ts says what a version is, and marks.ts what a mark is.
import * as z from 'zod/mini';
import { findingSchema, proofSchema } from '../../model/result-schema.ts';

const strings = z.array(z.string());
// One test for the whole list: a large index holds 100,000 of them.
const marks = z.custom<number[]>((list) => Array.isArray(list) && list.every(Number.isInteger));

const stepFile = z.object({
  path: z.string(),
  /** Versions. Empty where there is no such file. */
  from: z.string(),
  to: z.string(),
  /** The vendors that read all of this. Empty when nobody proved to have. */
  by: strings,
  /** Committed versions on the way from `from` to `to`. A push or a commit may start from any of them. */
  via: z.optional(strings),
  /** Versions of which this is a later edit, though the reviewer was not shown the difference, as after a rebase. */
  continues: z.optional(strings),
  /** A digest of the project's rules for this file. */
  rules: z.string(),
});

export const stepSchema = z.object({
  id: z.string(),
  run: z.string(),
  /** When its run began, in epoch milliseconds. */
  at: z.number(),
  /** The branch, pull request or the like that it was made on. */
  branch: z.string(),
  bookmark: z.optional(z.string()),
  authors: strings,
  /** `patch`: a model wrote exactly this. `stated`: by the user, the host or a commit. `inherited`: from the step before. */
  authorship: z.enum(['patch', 'stated', 'inherited', 'unknown']),
  /** An author's own review covers it, since the user has no other vendor for it. */
  authorsMayConfirm: z.boolean(),
  reviewers: z.array(
    z.object({
      reviewer: z.string(),
      vendor: z.string(),
      model: z.string(),
      access: z.enum(['tree', 'material']),
      effort: z.string(),
    }),
  ),
  /** The focus and the spec are digests. */
  instructions: z.object({
    stance: z.string(),
    artifact: z.string(),
    focus: z.optional(z.string()),
    spec: z.optional(z.string()),
  }),
  files: z.array(stepFile),
});

/** Some files going from one content to another, who wrote that, who confirmed it, and under which instructions. */
export type Step = z.infer<typeof stepSchema>;
export type StepFile = z.infer<typeof stepFile>;

const edit = z.object({ before: marks, after: marks });
export const editsSchema = z.object({ files: z.array(z.object({ path: z.string(), edits: z.array(edit) })) });

/** The marks that one run of changed lines takes away, and those that it brings. */
export type Edit = z.infer<typeof edit>;
export type FileEdits = z.infer<typeof editsSchema>['files'][number];

const group = z.object({ path: z.string(), marks });
const versions = z.array(z.object({ path: z.string(), version: z.string() }));
const fixSchema = z.object({
  step: z.string(),
  branch: z.string(),
  at: z.number(),
  /** Names the content that the reviewer saw. */
  content: z.string(),
  reason: z.string(),
  /** The test that reproduced the finding was seen to pass with it. */
  isTested: z.optional(z.boolean()),
  /** What the fix took out, and what it put in, edit by edit. */
  lost: z.array(group),
  gained: z.array(group),
  /** The versions that had the fault. */
  faulty: versions,
  /** Where the fix has no marks, as a rename or a rebase has none: the only versions that are known to have it. */
  mended: z.optional(versions),
});
export type Fix = z.infer<typeof fixSchema>;
export type MarkGroup = z.infer<typeof group>;

export const trackedSchema = z.object({
  /** As it was last reported. Its `state` is worked out anew for each target. */
  finding: findingSchema,
  /** The step that raised it, then those that raised it again. */
  steps: strings,
  /** Later steps that rewrote its lines or brought them again, and left it open. */
  carriedBy: z.optional(strings),
  /** The marks of the lines that it quotes, where the change added them. */
  quoted: marks,
  /** The vendors that may withdraw it. Empty for a host's finding, which any partner may. */
  finders: strings,
  fixes: z.array(fixSchema),
  withdrawn: z.optional(z.object({ step: z.string(), reason: z.string() })),
  proof: z.optional(proofSchema),
  /** When that was tried, and on which content. */
  proved: z.optional(z.object({ at: z.number(), content: z.string() })),
  /** When the last run that put it to a reviewer began. */
  askedAt: z.optional(z.number()),
  /** The steps after which a reviewer has given its word on it. Silence is none. */
  heardAfter: z.optional(strings),
  /** When a reviewer last said that it is open, and of which content. */
  upheld: z.optional(z.object({ at: z.number(), content: z.string() })),
});

/** A finding, with all that tells whether it counts in a given target. */
export type TrackedFinding = z.infer<typeof trackedSchema>;

const origin = z.object({
  step: z.string(),
  paths: strings,
  /** A few of its marks, by which a target that holds it is known without opening anything else. */
  sample: marks,
  /** A few marks that fixes brought, by which a target that takes one out is known. */
  guards: z.optional(marks),
  findings: strings,
  /** Some blocker among them was never fixed or withdrawn. */
  hasOpenBlocker: z.boolean(),
});
export type Origin = z.infer<typeof origin>;

export const indexSchema = z.object({
  /** The repository's git folder, or the document. */
  of: z.string(),
  /** Knows the git folder again after it was moved. */
  identity: z.optional(z.string()),
  /** The steps that raised findings, oldest first. */
  origins: z.array(origin),
  /** The authors of the latest step on each branch. */
  authors: z.array(z.object({ branch: z.string(), vendors: strings })),
  /** Blind runs whose host has not filed yet. */
  sealed: z.array(z.object({ run: z.string(), branch: z.string(), versions: strings })),
});
export type LedgerIndex = z.infer<typeof indexSchema>;

/** `continues` marks an edge that tells what is a later edit of what, and covers nothing. */
export const edgesSchema = z.object({
  edges: z.array(
    z.object({
      step: z.string(),
      from: z.string(),
      to: z.string(),
      continues: z.optional(z.boolean()),
      unconfirmed: z.optional(z.boolean()),
    }),
  ),
});
export type Edge = z.infer<typeof edgesSchema>['edges'][number];
