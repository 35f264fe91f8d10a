import type { Finding } from '../../model/result.ts';
import type { CallOutcome } from '../../review/calls.ts';
import { rulingsOf, unconfirmedIn } from '../../review/pipeline.ts';
import { editsOf } from '../../store/ledger/marks.ts';
import type { Step } from '../../store/ledger/records.ts';
import { startOf } from '../../store/runs.ts';
import { groupBy } from '../../system/collections.ts';
import type { Report } from '../ledger/record.ts';
import type { ReviewJob } from './plan.ts';

/** What the calls of a review come to, for the ledger. */
export function reportOf(job: ReviewJob, outcomes: CallOutcome[], found: Finding[], run: string): Report {
  const { plan, identity, settings } = job;
  const { branch, bookmark } = plan.target.change;
  const answers = outcomes.flatMap(({ success }) => success ?? []);
  const reviewers = answers.map(({ attempt: { reviewer, vendor, model, access }, candidate }) => ({
    reviewer,
    vendor,
    model,
    access,
    effort: candidate.effort,
  }));
  const readersOf = readersByPath(outcomes, identity.authors);
  const newPaths = new Map(plan.sent.flatMap(({ path, oldPath }) => (oldPath ? [[oldPath, path] as const] : [])));
  const incomplete = new Set(plan.target.incomplete?.map(({ path }) => path));
  const step: Step = {
    id: job.later ? `${run}.${job.later.at}` : run,
    run,
    at: job.later?.at ?? startOf(run) ?? Date.now(),
    branch,
    bookmark,
    authors: identity.authors,
    authorship: job.authorship,
    // The chain offers an author only to a user who has no other vendor, or who asks for it by the flag.
    authorsMayConfirm: settings.withIsStanding && reviewers.some(({ vendor }) => identity.authors.includes(vendor)),
    reviewers: [...new Map(reviewers.map((each) => [JSON.stringify(each), each])).values()],
    instructions: job.demands.instructions,
    files: job.files.map((file) => ({
      ...file,
      by: incomplete.has(file.path) ? [] : readersOf(newPaths.get(file.path) ?? file.path),
    })),
  };
  const asked = outcomes.flatMap((outcome) => (outcome.confirmed ? outcome.asked : []));
  return { step, edits: editsOf(plan.sent), found, asked: [...new Set(asked)], rulings: rulingsOf(outcomes) };
}

/** The vendors that read all of a file. An author's is named only where the others did not. */
function readersByPath(outcomes: CallOutcome[], authors: string[]): (path: string) => string[] {
  const vendorOf = ({ success }: CallOutcome) => success?.attempt.vendor ?? '';
  const strangers = outcomes.map((outcome) => ({
    ...outcome,
    confirmed: outcome.confirmed && !authors.includes(vendorOf(outcome)),
  }));
  const views = [strangers, outcomes].map((each) => {
    const read = each.flatMap((outcome) => (outcome.confirmed ? outcome.files.map((path) => ({ path, outcome })) : []));
    return { read: groupBy(read, ({ path }) => path), missed: new Set(unconfirmedIn(each)) };
  });
  return (path) => {
    const read = views.find(({ missed }) => !missed.has(path))?.read.get(path) ?? [];
    return [...new Set(read.map(({ outcome }) => vendorOf(outcome)))];
  };
}
