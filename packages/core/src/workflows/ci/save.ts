import { counts } from '../../findings/verdict.ts';
import type { Discussion } from '../../forges/forge.ts';
import { forgeOf } from '../../forges/index.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest, Result } from '../../model/result.ts';
import type { TrackedFinding } from '../../store/ledger/records.ts';
import { shrink } from '../../store/ledger/shrink.ts';
import type { Material } from '../../store/material.ts';
import { plural } from '../../system/units.ts';
import { publishRun } from '../post/post.ts';
import { LONGEST, type Publish, publicFinding, publisherOf, withPublicModel } from '../post/public.ts';
import { type Carried, ENDING_LENGTH, ledgerIn, pack, withLedger } from './carried.ts';
import type { Memory } from './commands.ts';

/** For the few words of a post that holds nothing but the ledger. */
const POST_LENGTH = 1000;
const HOW_TO_DISMISS =
  'To accept a finding, someone with write access comments `/adv-review dismiss ID REASON`, and runs the job again.';
const LOST = {
  coverage:
    'The ledger has outgrown its comment, so some of this will be reviewed again at the next push. No finding is lost.',
  'findings that do not block':
    'The ledger has outgrown its comment. It keeps only the blockers, and everything will be reviewed again at the next push.',
};

interface Ended {
  result: Result & { pr: PullRequest };
  material: Material;
  /** As it stands after the run. */
  carried: Carried;
  /** What the pull request has by now. */
  memory: Memory;
  /** The run has recorded something that is worth a post. */
  hasNews: boolean;
  /** The least grave finding that fails the job, unless the run names one. */
  failOn: string;
}

/** Posts a run with the ledger at its end, and returns notes for the job's own report. Throws unless both are there. */
export async function postWithLedger(discussion: Discussion, ended: Ended, context: Context): Promise<string[]> {
  const { result, material, memory } = ended;
  const failOn = result.failOn ?? ended.failOn;
  const carried = await publicLedger(ended.carried, publisherOf(result.root, context.env, material.fingerprints));
  const open = result.findings.filter(counts);
  // A dismissal holds only beside its finding, and that may be a blocker.
  const blocks = ({ finding: { id, severity }, fixes, withdrawn }: TrackedFinding) =>
    severity <= (failOn > 'P1' && failOn !== 'never' ? failOn : 'P1') &&
    (open.some((each) => each.id === id) || (fixes.length === 0 && !withdrawn));
  const fitted = packInto(carried, blocks, forgeOf(result.pr.url).dialect.bodyLength - POST_LENGTH - ENDING_LENGTH);

  const notes = [...(fitted?.lost ? [LOST[fitted.lost]] : []), ...(open.length > 0 ? [HOW_TO_DISMISS] : [])];
  const has = ({ findings }: Carried, id: string) => findings.some(({ finding }) => finding.id === id);
  const ledger = {
    length: fitted ? fitted.packed.length + ENDING_LENGTH : 0,
    carriers: memory.carriers,
    hasNews: ended.hasNews,
    isNew: ({ id }: { id: string }) => memory.carriers.length > 0 && has(carried, id) && !has(memory.carried, id),
  };
  const noted = { ...result, notes: [...result.notes, ...notes] };
  const { posting, last } = await publishRun(
    { result: noted, material, discussion, listing: memory.listing, ledger },
    context,
  );
  if (!fitted) {
    const blockers = plural(carried.findings.filter(blocks).length, 'blocker');
    throw new InputError(`Its ${blockers} do not fit in a comment. Fix some, or split the change.`);
  }
  if (last) {
    const saved = await discussion.rewrite(last.id, withLedger(last, fitted.packed));
    if (typeof (saved && ledgerIn(saved)) !== 'object')
      throw new InputError(`${posting.url} does not hold what was written.`);
  }
  context.onProgress?.({ kind: 'note', text: `${last ? 'Posted' : 'Nothing new to post:'} ${posting.url}` });
  return [...notes, ...posting.notes];
}

export function packInto(carried: Carried, blocks: (tracked: TrackedFinding) => boolean, room: number) {
  for (const { snapshot, lost } of shrink(carried, blocks)) {
    const packed = pack({ ...carried, ...snapshot });
    if (packed.length <= room) return { packed, lost };
  }
  return undefined;
}

/** Anyone who can read the comment can unpack it. */
async function publicLedger({ steps, findings, dismissals, ...rest }: Carried, publish: Publish): Promise<Carried> {
  const withReason = async <T extends { reason: string }>(each: T) => ({
    ...each,
    reason: await publish(each.reason, LONGEST.sentence),
  });
  const publicStep = async ({ step, edits }: Carried['steps'][number]) => ({
    step: { ...step, reviewers: await Promise.all(step.reviewers.map((who) => withPublicModel(who, publish))) },
    edits,
  });
  const publicTracked = async (tracked: TrackedFinding) => ({
    ...tracked,
    finding: await publicFinding(tracked.finding, publish),
    fixes: await Promise.all(tracked.fixes.map(withReason)),
    withdrawn: tracked.withdrawn && (await withReason(tracked.withdrawn)),
  });
  return {
    ...rest,
    steps: await Promise.all(steps.map(publicStep)),
    findings: await Promise.all(findings.map(publicTracked)),
    dismissals: await Promise.all(dismissals.map(withReason)),
  };
}
