// Names for the parts of a result. Its fields stand once, in the schema.
import type { parseResult } from './result-schema.ts';

/** What every run comes to. It has this shape on every path, failures included. */
export interface Result extends ReturnType<typeof parseResult> {}
export interface Finding extends Item<'findings'> {}
export interface Attempt extends Item<'attempts'> {}

type Field<Name extends keyof Result> = NonNullable<Result[Name]>;
type Item<Name extends 'findings' | 'attempts' | 'panel' | 'fixRounds'> = Field<Name>[number];

export type Status = Field<'status'>;
export type Verdict = Field<'verdict'>;
export type ErrorCode = Field<'errorCode'>;
export type Coverage = Field<'coverage'>;
export type Skipped = Coverage['skipped'][number];
export type PanelMember = Item<'panel'>;
export type FixRound = Item<'fixRounds'>;
export type Proof = NonNullable<Finding['proof']>;
export type Round = Field<'round'>;
export type PullRequest = Field<'pr'>;
export type BestOf = Field<'bestOf'>;
export type Severity = Finding['severity'];
export type Answerer = Pick<Attempt, 'reviewer' | 'vendor' | 'model'>;

/** A finding as a reviewer or a host states it. */
export type Claim = Pick<
  Finding,
  | 'severity'
  | 'title'
  | 'file'
  | 'line'
  | 'quote'
  | 'problem'
  | 'impact'
  | 'recommendation'
  | 'confidence'
  | 'valueHash'
>;

export const isSealed = (result: Result): boolean => result.findingsPath !== undefined;

export const NOT_INSTALLED = 'not installed';

/** A tool that is too old is `missing` too. */
export const isNotInstalled = ({ outcome, message = '' }: Attempt): boolean =>
  outcome === 'missing' && message.endsWith(`: ${NOT_INSTALLED}.`);

/** The reviewer's name in a result. It is in no chain, since asking it writes to GitHub. */
export const COPILOT = 'copilot';
