import type { Artifact, FailureKind, Source, Usage, Vendor } from '@adv-review/adapters/types';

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
] as const;

export type Severity = (typeof SEVERITIES)[number];
export type Status = (typeof STATUSES)[number];
export type Verdict = (typeof VERDICTS)[number];
export type ErrorCode = (typeof ERROR_CODES)[number];

/** What every run comes to. It has this shape on every path, failures included. */
export interface Result {
  format: 1;
  id: string;
  /** `critique` is a `call-external` run: its text is in `answer`, and it has no verdict. */
  kind: 'review' | 'critique' | 'ask';
  status: Status;
  /** Computed from the findings. Null unless a structured review took place. */
  verdict: Verdict | null;
  artifact: Artifact;
  /** What was reviewed, in words. */
  target: string;
  host: string;
  author: Vendor[];
  /** Null when no author is known, or nobody answered. */
  independent: boolean | null;
  summary: string;
  /** A revised plan or prompt, or a patch. It is never applied. */
  revision: string | null;
  findings: Finding[];
  coverage: Coverage;
  attempts: Attempt[];
  /** Things that the reader must know to trust the rest, a sentence each. */
  notes: string[];
  /** ISO 8601. */
  startedAt: string;
  ms: number;
  /** Why the status is `failed` or `cancelled`. */
  error?: string;
  errorCode?: ErrorCode;
  /** What the advice for that code needs: `run` is the run that stands in the way. */
  errorFacts?: { run?: string };
  /** The `--fail-on` that the review was given. */
  failOn?: Severity | 'never';
  focus?: string;
  /** The repository that the paths are relative to. */
  root?: string;
  /** The saved Markdown report. */
  reportPath?: string;
  /** Whether `git apply --check` accepts the revision, when that is a patch. */
  revisionApplies?: boolean;
  /** True when stored answers made every model call needless. */
  cached?: boolean;
  /** What the host needs for a review of its own: beside a blind run, or in place of a degraded one. */
  brief?: string;
  /** Where the host writes its findings. Set only while a blind run is sealed. */
  findingsPath?: string;
  /** Pairs that cross-validation almost merged, by finding id. */
  nearMisses?: { external: string; host: string }[];
  panel?: PanelMember[];
  round?: Round;
  pr?: PullRequest;
  answer?: string;
  sources?: Source[];
  /** `ask --research`: whether the pass that checks the claims took place. */
  checked?: boolean;
  /** `turn` counts from 1. */
  session?: { name: string; turn: number };
  bestOf?: BestOf;
  /** The edits of `ask --write`. Empty when there were none. */
  patch?: string;
  /** The patch as a file, never masked. */
  patchPath?: string;
  /** Credentials are masked in `patch`, and `git apply` refuses it: use `patchPath`. */
  patchMasked?: boolean;
  /** Whether `git apply --check` accepted it in the user's tree when the run ended. */
  patchApplies?: boolean;
}

export type Answerer = Pick<Attempt, 'reviewer' | 'vendor' | 'model'>;

export interface BestOf {
  asked: number;
  /** The answers that came. */
  candidates: { reviewer: string; vendor: Vendor; model: string; answer: string }[];
  /** An index into `candidates`. Null when no judge ruled: `answer` is then merely the first. */
  pick: number | null;
  reason?: string;
  judge?: Answerer;
}

/** A finding as a reviewer or a host states it. */
export interface Claim {
  severity: Severity;
  title: string;
  file: string | null;
  line: number | null;
  quote: string;
  problem: string;
  impact: string;
  recommendation: string;
  confidence: 'high' | 'medium' | 'low';
}

export interface Finding extends Claim {
  id: string;
  origin: 'cross-validated' | 'external-only' | 'host-only' | 'local';
  reviewers: string[];
  evidence: 'verified' | 'relocated' | 'unverified';
  state: 'new' | 'open' | 'fixed' | 'dismissed';
  /** Why it is `fixed` or `dismissed`. */
  reason?: string;
  /** The cited lines and their neighbours, masked. `start` is the number of the first. */
  frame?: { start: number; lines: string[] };
  /** The findings that were merged into this one. */
  merged?: { id: string; title: string }[];
}

export interface Coverage {
  reviewed: string[];
  /** Sent, but no reviewer proved to have read all of it. */
  unconfirmed: string[];
  skipped: Skipped[];
}

export interface Skipped {
  path: string;
  reason: string;
}

export interface Attempt {
  reviewer: string;
  vendor: Vendor;
  /** Empty when the tool chose and did not say. */
  model: string;
  outcome: 'ok' | FailureKind;
  access: 'tree' | 'material';
  ms: number;
  usage: Usage;
  /** On a failure: the tool's own words, and what to do. */
  message?: string;
  fix?: string;
  /** Which part of a split review, from 1. */
  shard?: number;
  /** The answer was stored by an earlier run. */
  cached?: boolean;
}

export interface PanelMember {
  reviewer: string;
  vendor: Vendor;
  model: string;
  status: 'reviewed' | 'partial' | 'degraded';
  verdict: Verdict | null;
  findings: number;
  ms: number;
}

export interface Round {
  /** From 1. */
  number: number;
  /** `resumed`: the same conversation got the delta. `delta`: a new one got it, with the open findings. */
  mode: 'full' | 'resumed' | 'delta';
}

export interface PullRequest {
  url: string;
  number: number;
  /** The commits that were compared. */
  base: string;
  head: string;
}

export const isSealed = (result: Result): boolean => result.findingsPath !== undefined;

/** The reviewer's name in a result. It is in no chain, since asking it writes to GitHub. */
export const COPILOT = 'copilot';
