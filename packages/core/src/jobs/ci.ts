import type { Context } from '../model/context.ts';
import type { Result } from '../model/result.ts';
import { reviewInCi } from '../workflows/ci/ci.ts';
import type { CiOptions } from '../workflows/ci/options.ts';
import { startRun } from './start.ts';

/** Not `secret`: only those files are searched for credentials, and any of them may hold one that is not recognised. */
const NEEDS_NO_REVIEW = /^(lockfile|generated|ignored|binary|notebook output|(data|Git LFS) \(.*\))$/;

export const runInCi = (options: CiOptions, context: Context): Promise<Result> =>
  reviewInCi(options, (...args) => startRun('review', ...args), context);

/** Only files such as lockfiles changed. Nothing was reviewed, and a job passes all the same. */
export const needsNoReview = ({ errorCode, findings, coverage }: Result): boolean =>
  errorCode === 'all-skipped' &&
  findings.every(({ severity }) => severity === 'P3') &&
  coverage.skipped.every(({ reason }) => NEEDS_NO_REVIEW.test(reason));
