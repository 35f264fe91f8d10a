import { type Settings, withProject } from '../../config/settings.ts';
import { counts } from '../../findings/verdict.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Conversation } from '../../model/conversation.ts';
import type { Finding } from '../../model/result.ts';
import type { Target, TargetFile } from '../../model/target.ts';
import { noteCuts, planCalls, type ReviewPlan } from '../../review/plan.ts';
import { holderOf } from '../../reviewers/conversation.ts';
import { choosePanel } from '../../reviewers/dispatch/walk.ts';
import { identify, withProjectAuthors } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { type Chain, chainFor, chainOf, type Preference, reordered } from '../../reviewers/routing/chain.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { dismissedIn } from '../../store/dismissals.ts';
import type { Covered } from '../../store/ledger/coverage.ts';
import { describeFix } from '../../store/ledger/fixes.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { editsOf } from '../../store/ledger/marks.ts';
import type { Step, StepFile } from '../../store/ledger/records.ts';
import type { Seen } from '../../store/ledger/view.ts';
import { readThread, threadKey } from '../../store/rounds.ts';
import { digest } from '../../system/digest.ts';
import { remove } from '../../system/files.ts';
import { resolveTarget } from '../common/target.ts';
import {
  coverageOf,
  type Demands,
  demandsOf,
  findingsIn,
  isNamedIn,
  type Known,
  type OpenTarget,
} from '../ledger/assess.ts';
import { authorsOfStep, correctAuthors, type StepAuthors } from '../ledger/authors.ts';
import { ledgerOwnerOf, openTarget } from '../ledger/open.ts';
import { unsealOverdue } from '../ledger/overdue.ts';
import { laterEdits } from '../ledger/rulings.ts';
import { sealedRunsOn } from '../ledger/sealed.ts';
import { everything, findUnreviewed } from '../ledger/unreviewed.ts';
import { messagesOn } from './messages.ts';
import type { ReviewOptions } from './options.ts';

/** Stands in for the material when there are only words, so that the reviewer still has receipts to return. */
export const NO_CHANGE = { path: '(nothing has changed since the last round)', change: 'modified' as const, hunks: [] };

/** A gate supplies a `target` that the options cannot name, such as what changed since it last ran. */
export type ReviewInput = ReviewOptions & { target?: Target | Promise<Target> };

/** A review with every question about the caller and the ledger settled. Plain data. */
export interface ReviewJob extends StepAuthors {
  plan: ReviewPlan;
  settings: Settings;
  demands: Demands;
  /** The step that it makes, but for who confirms it. */
  files: Omit<StepFile, 'by'>[];
  seen: Seen;
  /** The number of the last round of its thread. */
  round: number;
  /** The conversation that this round carries on. */
  resumes?: Conversation;
  /** Set when the run has reviewed before. It then makes a step of its own, and is no round of the thread. */
  later?: { at: number; preference: Preference };
  notes: string[];
}

export async function planReview(options: ReviewInput, given: Settings, context: Context, { isDraft = false } = {}) {
  const { panel: size } = options;
  const { env } = context;
  const [target, detection] = await Promise.all([
    options.target ?? resolveTarget({ ...options, artifact: given.artifact }, context),
    detectHost(given.host, context),
  ]);
  const settings = withProject(given, target.project);
  const { stance } = settings;
  const { artifact, conventions, spec, description } = target;
  const masked = async (text?: string) => text && (await maskSecrets(text, target.fingerprints)).text;
  const [focus, followup] = [await masked(options.focus || undefined), await masked(options.followup)];
  const panelFor = async ({ identity }: Pick<StepAuthors, 'identity'>) => {
    const members = size
      ? await choosePanel(size, chainFor({ identity, artifact, settings }, context), env)
      : undefined;
    return members?.map(({ reviewer, model }) => ({
      reviewer: reviewer.name,
      vendor: model.vendor,
      model: model.id ?? '',
    }));
  };

  // Piped text has no rounds: its ledger only spares it a second review.
  if (target.thread === null && options.fresh && !isDraft) remove(Ledger.of(ledgerOwnerOf(target), env).folder);
  const open = await openTarget(target, context);
  await unsealOverdue(open.ledger, context);
  open.ledger.isDraft = isDraft;
  const said = withProjectAuthors(identify(detection, target, settings, env), settings, artifact);
  const demands = demandsOf(target, { stance, focus }, settings, said);
  // A conversation keeps the effort that it began with.
  if (followup !== undefined && !options.effort) demands.efforts = {};
  const wanted = { ...demands, readers: (await panelFor({ identity: said }))?.map(({ vendor }) => vendor) ?? [] };
  let covered = await coverageOf(open, wanted);
  if (options.author && covered.uncovered.length === 0 && correctAuthors(open, covered, said))
    covered = await coverageOf(open, wanted);

  const known = await findingsIn(open, covered);
  const key = threadKey(target);
  const thread = key ? readThread(env, key) : { round: 0 };
  if (followup !== undefined && !options.restart && thread.round + covered.steps.length + known.findings.length === 0)
    throw noEarlierRound(target);
  // A forced outage is for trying out exit 2, so the ledger must not answer in a reviewer's place.
  const isAskedAgain = (settings.forceDegraded && covered.uncovered.length === 0) || asksSomeoneNew(covered, demands);
  const isFresh = options.fresh || options.restart || (followup === undefined && isAskedAgain);
  const asked = toAsk(known, target);
  const hasNews = followup !== undefined || hasUnasked(open, known, asked, covered);
  const unreviewed =
    isFresh || (open.view.isDocument && hasNews)
      ? everything(target)
      : await findUnreviewed(target, open, covered, wanted, context);
  const authors = authorsOfStep(target, open, unreviewed, covered, {
    detection,
    settings,
    isNamed: Boolean(options.author),
    env,
  });
  // Who wrote a reviewer's patch is known exactly.
  if (authors.authorship !== 'patch') authors.identity = withProjectAuthors(authors.identity, settings, artifact);
  await lookAhead(open, covered, known, unreviewed.sent);

  const sent = unreviewed.sent.length === 0 && hasNews ? [NO_CHANGE] : unreviewed.sent;
  const isDelta = sent !== target.files;
  const panel = await panelFor(authors);
  const plan = planCalls({
    target,
    sent,
    briefing: {
      ...{ artifact, stance, focus, conventions, spec, description, followup, isDelta },
      messages: messagesOn(target, unreviewed),
      mode: isDelta ? 'delta' : 'full',
      open: asked,
      dismissed: sent.length > 0 ? dismissedFor(known, target, context) : [],
    },
    panel,
    seed: digest(open.ledger.folder, target.change.branch),
    sealed: Boolean(options.blind),
    maxCalls: settings.maxCalls,
    jobs: settings.jobs,
    timeoutMs: settings.timeoutMs,
  });

  const { conversation } = thread;
  const isAuthors = async ({ model: { vendor } }: Conversation) => {
    if (!authors.identity.authors.includes(vendor)) return false;
    // It may go on only where a new review could go to that vendor too.
    const { candidates } = chainFor({ identity: authors.identity, artifact, settings }, context);
    return !(await candidates.all()).some(({ model }) => model.vendor === vendor);
  };
  const isOneCall = followup !== undefined && !isFresh && plan.parts.length === 1 && !panel && !settings.forceDegraded;
  const mayResume = isOneCall && conversation && !(await isAuthors(conversation));
  const resumes = mayResume ? conversation : undefined;
  if (resumes) {
    await holderOf(resumes, settings, context, cannotResume);
    plan.briefing.mode = 'resumed';
  }

  const seated = panel?.length ?? 0;
  const notes = [
    ...target.notes,
    ...noteCuts(plan),
    ...(target.incomplete ?? []).map(({ reason }) => reason),
    typeof size === 'number' &&
      seated > 0 &&
      seated < size &&
      `A panel of ${size} was asked for, but only ${seated} of other vendors could be seated.`,
    followup !== undefined &&
      !resumes &&
      !isFresh &&
      'There is no single conversation to resume, so a new one got the open findings.',
    ...sealedRunsOn(open.ledger, open.view).map(
      (run) =>
        `The blind run ${run} is still sealed, so what it found is not here. Finish it with \`adv-review cross-validate ${run}\`.`,
    ),
  ].flatMap((note) => note || []);
  const job: ReviewJob = {
    ...authors,
    plan,
    settings,
    demands,
    files: unreviewed.files,
    seen: open.view.seen,
    round: thread.round,
    resumes,
    notes,
  };
  return { job, open };
}

export async function chainOfJob(job: ReviewJob, context: Context): Promise<Chain> {
  const { plan, identity, settings, resumes, later } = job;
  if (resumes) return chainOf(await holderOf(resumes, settings, context, cannotResume), identity);
  return reordered(chainFor({ identity, artifact: plan.target.artifact, settings }, context), later?.preference);
}

/** An inherited finding can be fixed here too, if this work is in its file. */
function toAsk({ findings }: Known, { files }: Target): Finding[] {
  const isHere = ({ file }: Finding) => files.some(({ path }) => path === file);
  return findings.filter(
    (finding) => finding.origin !== 'local' && (counts(finding) || (finding.state === 'inherited' && isHere(finding))),
  );
}

/** Whether the code has moved on from an open finding with no word on it since, as when a reviewer overlooked it. */
function hasUnasked({ view }: OpenTarget, { standings }: Known, asked: Finding[], { steps }: Covered): boolean {
  const { id: latest = '', at = 0 } = steps.at(-1) ?? {};
  const isOpen = (id: string) => asked.some((finding) => finding.id === id && counts(finding));
  // A revert leads back to a version that only earlier steps cover.
  const hasMovedOn = (origin: Step) =>
    at > origin.at || origin.files.some(({ path, to }) => (view.versions.get(path)?.to ?? to) !== to);
  return standings.some(
    ({ tracked, origin }) => isOpen(tracked.finding.id) && hasMovedOn(origin) && !tracked.heardAfter?.includes(latest),
  );
}

/** `--with` on work that is confirmed asks for the opinion of someone who has had no say. */
function asksSomeoneNew({ uncovered, steps }: Covered, demands: Demands): boolean {
  if (uncovered.length > 0 || demands.named.length === 0) return false;
  return !steps.some(({ reviewers }) => reviewers.some((each) => isNamedIn(demands, each)));
}

function dismissedFor({ findings }: Known, { root, files }: Target, { env }: Context): Finding[] {
  const own = findings.filter(({ state, origin }) => state === 'dismissed' && origin !== 'local');
  const isNews = ({ id, file }: Finding) =>
    !own.some((each) => each.id === id) && files.some(({ path }) => path === file);
  return [...own, ...dismissedIn(root, env).filter(isNews)];
}

/** Reads now what a ruling of `fixed` will need. By the end of the review, the files may have changed. */
async function lookAhead(open: OpenTarget, covered: Covered, { standings }: Known, sent: TargetFile[]) {
  const edits = standings.length > 0 ? editsOf(sent) : [];
  for (const standing of standings.filter(({ state }) => state === 'open' || state === 'inherited')) {
    await describeFix(
      open.ledger,
      standing.tracked,
      standing.origin,
      laterEdits(open, covered, standing, edits),
      open.view,
    );
  }
}

function noEarlierRound({ thread, label, root }: Target): InputError {
  if (thread === null) return new InputError('Piped text has no rounds. Save it to a file, and review that.');
  return new InputError(
    `There is no earlier review of ${label}${root ? ` in ${root}` : ''} to follow up. Review it without --followup first; a blind review counts once it is cross-validated.`,
  );
}

export const RESTART_ADVICE = 'Run it with --restart to open a new conversation that carries the findings so far.';

export const cannotResume = (why: string) =>
  new InputError(`The conversation cannot be resumed: ${why}. ${RESTART_ADVICE}`);
