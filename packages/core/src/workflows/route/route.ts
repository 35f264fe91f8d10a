import type { Artifact, Vendor } from '@adv-review/adapters/types';
import type { SharedOptions } from '../../config/options.ts';
import { type Given, loadSettings, PREFIX, type Settings, withProject } from '../../config/settings.ts';
import { readPosition } from '../../git/revisions.ts';
import { repositoryRoot } from '../../git/root.ts';
import { projectAround } from '../../material/target/surrounding-rules.ts';
import type { Context } from '../../model/context.ts';
import { PROJECT_FILE } from '../../model/project.ts';
import { identify, withProjectAuthors } from '../../reviewers/host/authors.ts';
import { detectHost } from '../../reviewers/host/detect.ts';
import { chainFor, inTurn } from '../../reviewers/routing/chain.ts';
import { type CoolDown, coolDownOf } from '../../reviewers/routing/health.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { Ledger } from '../../store/ledger/ledger.ts';

/** Who would get the work, in order. */
export interface Route {
  host: string;
  author: Vendor[];
  artifact: Artifact;
  chain: RouteEntry[];
  skipped: { reviewer: string; reason: string }[];
  /** Those that are not the default, each with the flag, variable or file that it came from. */
  settings: { name: string; value: string; source: string }[];
  /** About the project's file. */
  notes: string[];
}

export interface RouteEntry {
  reviewer: string;
  vendor: Vendor;
  /** Null leaves the choice to the tool. */
  model: string | null;
  effort: string;
  access: 'tree' | 'material';
  /** Whose bill the call goes on. */
  billing: string;
  /** Why it has this place. */
  reason: string;
  coolDown?: CoolDown;
}

/** The settings that a review of this branch would have. */
export async function settingsHere(options: SharedOptions, context: Context) {
  const own = loadSettings(options, context.env);
  const project = await projectAround(context);
  const pending = project?.isEdited
    ? [`${PROJECT_FILE} is read from the base, so its edit here does not apply yet.`]
    : [];
  return { settings: withProject(own, project), notes: [...pending, ...(project?.notes ?? [])] };
}

export async function route(options: SharedOptions, context: Context): Promise<Route> {
  const { settings, notes } = await settingsHere(options, context);
  const found = await routeFor({ settings, notes }, context);
  const author = found.author.length === 0 && !settings.author && (await lastAuthors(context));
  if (!author) return found;
  const note = 'The author is that of the last review on this branch. --author names another.';
  return routeFor({ settings: { ...settings, author }, notes: [...notes, note] }, context);
}

/** A review that knows no author takes these. */
async function lastAuthors(context: Context): Promise<Vendor[] | undefined> {
  const root = repositoryRoot(context.cwd);
  const { authors = [] } = root ? Ledger.of({ root }, context.env).index : {};
  const position = root && authors.length > 0 ? await readPosition({ root, context }) : undefined;
  return authors.findLast(({ branch }) => branch === position?.branch)?.vendors;
}

export async function routeFor({ settings, notes = [] }: { settings: Settings; notes?: string[] }, context: Context) {
  const { env } = context;
  const artifact = settings.artifact ?? 'code';
  const detected = identify(await detectHost(settings.host, context), { artifact }, settings, env);
  const identity = withProjectAuthors(detected, settings, artifact);
  const chain = chainFor({ identity, artifact, settings }, context);
  const usual = identity.host === 'unknown' ? 'the usual order' : `the order for ${artifact} under ${identity.host}`;

  const entries = (await inTurn(chain, env).all()).map((candidate): RouteEntry => {
    const { reviewer, model, effort, machine } = candidate;
    const coolDown = coolDownOf(candidate, env);
    const place = coolDown ? `moved last after a failure (${coolDown.outcome}) until ${coolDown.until}` : usual;
    const dependent = identity.authors.includes(model.vendor) ? "; the author's vendor, so not independent" : '';
    return {
      reviewer: reviewer.name,
      vendor: model.vendor,
      model: model.id,
      effort,
      access: reviewer.can.useTools ? 'tree' : 'material',
      billing: reviewer.billing(model, machine).text,
      reason: (chain.chosen ? 'named in --with' : place) + dependent,
      coolDown,
    };
  });
  const skipped = settings.forceDegraded
    ? [{ reviewer: 'all', reason: `${PREFIX}FORCE_DEGRADED is set` }]
    : chain.skipped.map(({ reviewer, reason }) => ({ reviewer: reviewer.name, reason }));
  return {
    host: identity.host,
    author: identity.authors,
    artifact,
    chain: entries,
    skipped,
    settings: await describe(settings.given),
    notes,
  } satisfies Route;
}

/** Masked, since a URL may hold a key. */
function describe(given: Given[]): Promise<Route['settings']> {
  const textOf = (value: unknown) =>
    Array.isArray(value) ? value.join(', ') : typeof value === 'object' ? JSON.stringify(value) : String(value);
  const sorted = given.toSorted(
    (a, b) => Number(a.name.includes('.')) - Number(b.name.includes('.')) || a.name.localeCompare(b.name),
  );
  return Promise.all(
    sorted.map(async ({ name, value, source }) => ({ name, value: await cleanReply(textOf(value)), source })),
  );
}
