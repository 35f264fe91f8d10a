import { hostNamed, reviewerOfHost, reviewers } from '@adv-review/adapters';
import type { Artifact, Env, Slot } from '@adv-review/adapters/types';
import type { Settings } from '../../config/settings.ts';
import type { Identity } from '../host/authors.ts';

/** Who is asked, in order, when the user gave no `--with`. */
export function defaultSlots(identity: Identity, artifact: Artifact, settings: Settings, env: Env): Slot[] {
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
