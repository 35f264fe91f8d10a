import type { Settings } from '../../config/settings.ts';
import { counts } from '../../findings/verdict.ts';
import { pack, type Shard } from '../../material/packing/index.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import type { Target, TargetFile } from '../../model/target.ts';
import type { Briefing } from '../../review/prompts/review.ts';
import { type PanelSeat, seatPanel } from '../../reviewers/dispatch/panel.ts';
import type { Identity } from '../../reviewers/host/authors.ts';
import { type Chain, chainFor, chainOf } from '../../reviewers/routing/chain.ts';
import { type Conversation, holderOf } from '../../reviewers/routing/conversation.ts';
import { dismissedIn } from '../../store/dismissals.ts';
import { type Ledger, readLedger, threadKey } from '../../store/ledger.ts';
import type { ReviewOptions } from './options.ts';
import { cannotResume, requireEarlierRound, unseenFiles, whyWhole } from './round.ts';

const LARGEST_NAMED = 5;

/** A review with every question about the caller settled. Plain data. */
export interface ReviewJob {
  kind: 'review';
  target: Target;
  identity: Identity;
  settings: Settings;
  options: Pick<ReviewOptions, 'focus' | 'stance' | 'fresh' | 'blind' | 'panel' | 'followup' | 'restart'>;
}

/** What will be sent, and to whom. Making one calls no model. */
export interface Plan extends ReviewJob {
  /** Undefined for a target that has no rounds. */
  thread?: string;
  ledger?: Ledger;
  /** From every thread of the repository. */
  dismissed: Finding[];
  /** Why a follow-up sends the whole target after all. */
  whole?: string;
  /** The conversation that this round carries on. */
  resumes?: Conversation;
  /** The target, or only what changed in it. */
  sent: Target;
  shards: Shard[];
  briefing: Briefing;
  chain: Chain;
  /** Undefined without a panel. */
  seats?: PanelSeat[];
  calls: number;
}

export async function planReview(job: ReviewJob, context: Context): Promise<Plan> {
  const { target, identity, settings, options } = job;
  const thread = threadKey(target);
  const ledger = thread ? readLedger(context.env, thread) : undefined;
  const usual = chainFor({ identity, artifact: target.artifact, settings }, context);
  const seats = options.panel === undefined ? undefined : await seatPanel(options.panel, usual, context.env);
  const last = options.followup === undefined || options.restart ? undefined : requireEarlierRound(target, ledger);
  const whole = last && whyWhole(last, job, seats);
  const followsUp = last && !whole;
  const sent = followsUp ? { ...target, files: await unseenFiles(target, last, context) } : target;
  const shards = pack(sent);

  const resumes = followsUp && shards.length === 1 && !seats && !settings.forceDegraded ? last.conversation : undefined;
  const chain = resumes ? chainOf(await holderOf(resumes, settings, context, cannotResume), identity) : usual;
  const calls = shards.length * (seats?.length || 1);
  if (calls > settings.maxCalls) throw tooManyCalls(calls, settings.maxCalls, sent.files);

  const earlier = ledger?.findings.filter(({ origin }) => origin !== 'local') ?? [];
  const dismissed = dismissedIn(target.root, context.env);
  const isNews = ({ id, file }: Finding) =>
    !earlier.some((own) => own.id === id) && target.files.some(({ path }) => path === file);
  const briefing: Briefing = {
    artifact: target.artifact,
    stance: options.stance ?? 'adversarial',
    focus: options.focus,
    guidelines: target.guidelines,
    spec: target.spec,
    description: target.description,
    followup: options.followup,
    mode: resumes ? 'resumed' : followsUp ? 'delta' : 'full',
    split: shards.length > 1,
    open: earlier.filter(counts),
    dismissed: [...earlier.filter(({ state }) => state === 'dismissed'), ...dismissed.filter(isNews)],
  };
  return { ...job, thread, ledger, dismissed, whole, resumes, sent, shards, briefing, chain, seats, calls };
}

/** Each open finding is put to the parts that hold its file, or else to the first. */
export function briefingFor({ briefing, shards }: Plan, shard: Shard): Briefing {
  const isHere = ({ file }: { file: string | null }) =>
    file !== null && shards.some(({ files }) => files.includes(file))
      ? shard.files.includes(file)
      : shard === shards[0];
  return { ...briefing, open: briefing.open.filter(isHere), dismissed: briefing.dismissed.filter(isHere) };
}

function tooManyCalls(calls: number, limit: number, files: TargetFile[]): InputError {
  const sizeOf = ({ hunks }: TargetFile) =>
    hunks.flatMap(({ lines }) => lines).reduce((sum, line) => sum + line.length, 0);
  const largest = files
    .map((file) => ({ path: file.path, size: sizeOf(file) }))
    .sort((a, b) => b.size - a.size)
    .slice(0, LARGEST_NAMED)
    .map(({ path, size }) => `${JSON.stringify(path)} (${Math.ceil(size / 1000)} kB)`);
  return new InputError(
    `This review needs ${calls} model calls, and --max-calls is ${limit}. The largest paths: ${largest.join(', ')}. ` +
      `Narrow it with --path or .reviewignore, or pass --max-calls ${calls}.`,
    'too-many-calls',
  );
}
