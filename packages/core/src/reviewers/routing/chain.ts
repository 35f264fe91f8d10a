import { hostNamed, reviewerNamed, reviewerOfHost, reviewers } from '@adv-review/adapters';
import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { Artifact, Env, FailureKind, Reviewer, Slot, Vendor } from '@adv-review/adapters/types';
import { DEFAULT_EFFORT, type Settings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import { NOT_INSTALLED } from '../../model/result.ts';
import { LazyList } from '../../system/collections.ts';
import type { Identity } from '../host/authors.ts';
import { whyNoModel } from '../installation/advice.ts';
import { findInstallation } from '../installation/installation.ts';
import type { Candidate } from '../installation/machine.ts';
import { coolDownOf } from './health.ts';
import { restricted, whyExcluded, whyToolExcluded } from './without.ts';

interface Skip {
  reviewer: Reviewer;
  reason: string;
  /** Set where the user could put it right. */
  outcome?: FailureKind;
  fix?: string;
  isAuthor?: boolean;
  isExcluded?: boolean;
}

export interface Chain {
  identity: Identity;
  /** The user chose this order, so it is never changed. */
  chosen: boolean;
  /** Lazy, since listing a tool's models costs a spawn that a healthy first reviewer makes needless. */
  candidates: LazyList<Candidate>;
  /** Grows as `candidates` is read. */
  skipped: Skip[];
}

interface ChainRequest {
  identity: Identity;
  artifact: Artifact;
  settings: Settings;
  /** Why a reviewer cannot do this job, if it cannot. */
  unfit?(reviewer: Reviewer): string | undefined;
}

export function chainFor(request: ChainRequest, context: Context): Chain {
  const skipped: Skip[] = [];
  const candidates = new LazyList(findCandidates(request, context, skipped));
  return { identity: request.identity, chosen: Boolean(request.settings.with), candidates, skipped };
}

/** A chain of one, for a conversation that only this candidate can carry on. */
export function chainOf(candidate: Candidate, identity: Identity): Chain {
  return { identity, chosen: true, candidates: new LazyList([candidate].values()), skipped: [] };
}

/** Vendors, for a job that not every reviewer of the chain suits equally. */
export interface Preference {
  only?: Vendor[];
  never?: Vendor[];
  last?: Vendor[];
}

export function reordered(chain: Chain, { only, never = [], last = [] }: Preference = {}): Chain {
  async function* preferredFirst() {
    const others: Candidate[] = [];
    for await (const candidate of chain.candidates) {
      const { vendor } = candidate.model;
      if (only?.includes(vendor) === false || never.includes(vendor)) continue;
      if (last.includes(vendor)) others.push(candidate);
      else yield candidate;
    }
    yield* others;
  }
  return { ...chain, candidates: new LazyList(preferredFirst()) };
}

/** The order to try now: those that failed lately go last, and are never dropped. */
export function inTurn(chain: Chain, env: Env): LazyList<Candidate> {
  return chain.chosen ? chain.candidates : chain.candidates.preferring((candidate) => !coolDownOf(candidate, env));
}

async function* findCandidates(request: ChainRequest, context: Context, skipped: Skip[]): AsyncGenerator<Candidate> {
  const { identity, artifact, settings } = request;
  if (settings.forceDegraded) return;
  const slots: (Slot & { model?: string })[] = settings.with ?? defaultSlots(identity, artifact, settings, context.env);
  const skip = (entry: Skip) => {
    if (!skipped.some(({ reviewer, reason }) => reviewer === entry.reviewer && reason === entry.reason))
      skipped.push(entry);
  };
  const isAuthor = ({ model }: Candidate) => identity.authors.includes(model.vendor);
  const seen = new Set<string>();
  const ofAuthors = new Map<string, Candidate>();
  const namesOnlyAuthors = async () => {
    for (const { reviewer: name, model } of slots) {
      const reviewer = reviewerNamed(name);
      const found = reviewer && (await offersOf(reviewer, model, settings, context));
      if (!Array.isArray(found) || !found.every(isAuthor)) return false;
    }
    return true;
  };
  const isSpared = async (candidate: Candidate) => {
    const holder = restsOnAmbientKey(candidate, settings) && (await loginBeside(candidate, slots, request, context));
    if (!holder) return false;
    const { reviewer, model } = candidate;
    const cause = `${model.id ?? 'its model'} would bill a key in the environment, and ${holder.name} has a login`;
    skip({ reviewer, reason: `${cause} for ${model.vendor}; to use the key, give --with ${reviewer.name}` });
    return true;
  };

  for (const slot of slots) {
    const reviewer = reviewerNamed(slot.reviewer);
    if (!reviewer) continue;
    const unfit = request.unfit?.(reviewer);
    const found = unfit ? { reviewer, reason: unfit } : await offersOf(reviewer, slot.model, settings, context);
    if (!Array.isArray(found)) {
      skip(found);
      continue;
    }
    // A flag that names the author's vendor means it. A standing list does only if it names nobody else.
    const obeyed =
      found.every(isAuthor) && Boolean(settings.with) && (!settings.withIsStanding || (await namesOnlyAuthors()));
    for (const candidate of found.filter(({ model }) => !slot.vendor || model.vendor === slot.vendor)) {
      const { id, vendor } = candidate.model;
      const key = `${reviewer.name}:${id}`;
      const excluded = whyExcluded(candidate, settings);
      if (excluded) skip({ reviewer, reason: excluded });
      else if (isAuthor(candidate) && !obeyed) {
        ofAuthors.set(key, candidate);
        skip({ reviewer, reason: `${id ?? 'its model'} is from ${vendor}, the author's vendor`, isAuthor: true });
      } else if (!seen.has(key) && !(await isSpared(candidate))) {
        seen.add(key);
        yield candidate;
      }
    }
  }

  // Where commit trailers rule out everyone, a review by a lesser co-author beats none.
  if (seen.size > 0) return;
  for (const vendor of identity.coAuthors) {
    for (const candidate of ofAuthors.values()) {
      if (candidate.model.vendor === vendor && !(await isSpared(candidate))) yield candidate;
    }
  }
}

/** Whether it would bill a key that the user never pointed adv-review at. */
function restsOnAmbientKey({ reviewer, model, machine }: Candidate, settings: Settings): boolean {
  const chosen = settings.with || machine.settings.models || machine.settings.billing === 'key';
  return !chosen && model.vendor !== UNKNOWN_VENDOR && Boolean(reviewer.billing(model, machine).ambient);
}

/** Another reviewer of this chain that reaches the candidate's vendor on a login. */
async function loginBeside(
  candidate: Candidate,
  slots: readonly Slot[],
  { settings, unfit }: ChainRequest,
  context: Context,
): Promise<Reviewer | undefined> {
  const { vendor } = candidate.model;
  const isOnLogin = ({ reviewer, model, machine }: Candidate) =>
    model.vendor === vendor && reviewer.billing(model, machine).kind === 'plan';
  for (const slot of slots) {
    const reviewer = reviewerNamed(slot.reviewer);
    if (!reviewer || reviewer === candidate.reviewer || unfit?.(reviewer) || (slot.vendor ?? vendor) !== vendor)
      continue;
    if (whyToolExcluded(reviewer, settings)) continue;
    const { missing, machine } = await findInstallation(reviewer, settings, context);
    // Asked first, since listing models may cost a spawn.
    if (missing || !reviewer.hasLogin?.(machine)) continue;
    const found = await candidatesOf(reviewer, undefined, settings, context);
    if (Array.isArray(found) && found.some(isOnLogin)) return reviewer;
  }
  return undefined;
}

/** A reviewer's models that may be asked, best first, or why it has none. */
export async function candidatesOf(...request: Parameters<typeof offersOf>): Promise<Candidate[] | Skip> {
  const [reviewer, , settings] = request;
  const offers = await offersOf(...request);
  if (!Array.isArray(offers)) return offers;
  const reasons = offers.map((candidate) => whyExcluded(candidate, settings));
  const allowed = offers.filter((_, at) => !reasons[at]);
  return allowed.length > 0 ? allowed : { reviewer, reason: reasons.join('; '), isExcluded: true };
}

/** The same with the models that `without` rules out, unless it rules out the tool. */
async function offersOf(
  reviewer: Reviewer,
  modelId: string | undefined,
  settings: Settings,
  context: Context,
): Promise<Candidate[] | Skip> {
  const excluded = whyToolExcluded(reviewer, settings);
  if (excluded) return { reviewer, reason: excluded, isExcluded: true };
  const installation = await findInstallation(reviewer, settings, context);
  if (installation.missing) return { reviewer, reason: NOT_INSTALLED, outcome: 'missing' };
  const { machine } = installation;
  const named = modelId ? [modelId] : machine.settings.models;
  const models = await (named
    ? Promise.all(named.map((id) => reviewer.namedModel(id, machine)))
    : reviewer.defaultModels(machine));
  if (models.length === 0) return { reviewer, ...(await whyNoModel(installation, context.env)) };
  const effort = machine.settings.effort ?? DEFAULT_EFFORT;
  return models.map((model) => restricted({ ...installation, model, effort }, settings));
}

/** Who is asked, in order, when the user gave no `--with`. */
function defaultSlots(identity: Identity, artifact: Artifact, settings: Settings, env: Env): Slot[] {
  const host = hostNamed(identity.host);
  const own = reviewerOfHost(identity.host);
  const row = host?.order(artifact, identity.authors) ?? [];
  const inRow = (name: string) => row.some((slot) => slot.reviewer === name);
  const joining = reviewers.filter(({ name, optIn }) => !inRow(name) && (!optIn || settings.reviewers[name]?.models));

  // A host that serves any vendor has none of its own but that of its current model.
  const [usual = [], current = []] = [host?.authors({}), host?.authors(env)];
  const hostVendors = usual.length > 0 ? usual : current;
  const writtenElsewhere = identity.known && !hostVendors.some((vendor) => identity.authors.includes(vendor));
  const last = joining.filter((reviewer) => reviewer === own && writtenElsewhere);
  const rest = [...joining.filter((reviewer) => reviewer !== own), ...last];
  return [...row, ...rest.map(({ name }) => ({ reviewer: name }))];
}
