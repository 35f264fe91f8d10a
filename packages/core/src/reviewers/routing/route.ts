import type { Artifact, Vendor } from '@adv-review/adapters/types';
import type { SharedOptions } from '../../config/options.ts';
import { loadSettings, PREFIX } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import { identify } from '../host/authors.ts';
import { detectHost } from '../host/detect.ts';
import { chainFor, inTurn } from './chain.ts';
import { type CoolDown, coolDownOf } from './health.ts';

/** Who would get the work, in order. */
export interface Route {
  host: string;
  author: Vendor[];
  artifact: Artifact;
  chain: RouteEntry[];
  skipped: { reviewer: string; reason: string }[];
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

export async function route(options: SharedOptions, context: Context): Promise<Route> {
  const { env } = context;
  const settings = loadSettings(options, env);
  const artifact = settings.artifact ?? 'code';
  const identity = identify(await detectHost(settings.host, context), { artifact }, settings, env);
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
  return { host: identity.host, author: identity.authors, artifact, chain: entries, skipped };
}
