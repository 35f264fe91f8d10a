import { existsSync } from 'node:fs';
import { hostNamed, hosts, reviewerOfHost } from '@adv-review/adapters';
import type { Host } from '@adv-review/adapters/types';
import type { Feature, Kit, Piece, Wiring } from '@adv-review/adapters/wiring';
import { loadSettings } from '@adv-review/core/config/settings';
import { type Context, InputError } from '@adv-review/core/model/context';
import { installationOf } from '@adv-review/core/reviewers/installation/machine';
import { suggest } from '@adv-review/core/system/suggest';
import { hookOf, kitOf } from './kit.ts';
import { type InstallRecord, readRecord, strictKey, type Written } from './record.ts';

/** A host as it stands on this machine. */
export interface Site {
  host: Host;
  wiring: Wiring;
  folder: string;
  /** Its program is on PATH, or it has left its settings folder. */
  found: boolean;
  /** What should be there for a feature. Undefined when the host has no such feature. */
  pieces(feature: Feature): Piece[] | undefined;
}

export async function survey(
  context: Context,
): Promise<{ sites: Site[]; record: InstallRecord; kit: Omit<Kit, 'hook'> }> {
  const settings = loadSettings({}, context.env);
  const record = readRecord(context.env);
  const wired = await Promise.all(hosts.map(async (host) => ({ host, wiring: await host.wiring() })));
  const kit = kitOf(context.env, settings, [...record.variables, ...wired.flatMap(({ wiring }) => wiring.variables)]);
  const sites = wired.flatMap(({ host, wiring }): Site[] => {
    const reviewer = reviewerOfHost(host.name);
    if (!reviewer) return [];
    const { machine, missing } = installationOf(reviewer, settings, context);
    const folder = wiring.folder(machine);
    const hook = (gate: string) => {
      const hasFlag = record.strict.includes(strictKey(gate, folder));
      return { ...hookOf(kit.command, gate, host.name, hasFlag), strict: hasFlag || settings.strict };
    };
    const pieces = (feature: Feature) => wiring.features[feature]?.({ ...kit, hook }, machine);
    return [{ host, wiring, folder, found: !missing || existsSync(folder), pieces }];
  });
  return { sites, record, kit };
}

export function sitesNamed(names: readonly string[], sites: Site[]): Site[] {
  const named = names.map((name) => {
    const host = hostNamed(name.toLowerCase());
    if (host) return host;
    const valid = hosts.map((each) => each.name);
    throw new InputError(`There is no host ${JSON.stringify(name)}. ${suggest(name, valid)}`);
  });
  return sites.filter(({ host }) => named.includes(host));
}

export const isAt = ({ host, folder }: Site, written: Written) =>
  written.host === host.name && written.folder === folder;

/** The skill, what was installed before, and what is `asked` for now, as far as the host has them. */
export function featuresOf(site: Site, { written }: InstallRecord, asked: readonly Feature[] = []): Feature[] {
  const before = written.filter((each) => isAt(site, each)).map(({ feature }) => feature);
  const wanted = ['skill', ...before, ...asked];
  return (Object.keys(site.wiring.features) as Feature[]).filter((feature) => wanted.includes(feature));
}
