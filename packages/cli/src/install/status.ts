import type { Piece } from '@adv-review/adapters/types';
import type { Context } from '@adv-review/core/context';
import { type PieceState, stateOf } from './pieces.ts';
import { launcherPath, programState } from './program.ts';
import type { InstallRecord } from './record.ts';
import { featuresOf, survey } from './sites.ts';

export interface InstalledCopy {
  /** `all` for the program, which every host runs. */
  host: string;
  feature: string;
  path: string;
  state: PieceState | 'unreadable';
  fix?: string;
}

/** How each feature stands in each host that was found. A feature of several files is named by its worst. */
export function installedCopies(context: Context): InstalledCopy[] {
  const { sites, record } = survey(context);
  const copies = sites
    .filter(({ found }) => found)
    .flatMap((site) =>
      featuresOf(site, record).flatMap((feature) => {
        const each = (site.pieces(feature) ?? []).map((piece) => ({ path: piece.path, state: look(piece, record) }));
        const worst = each.find(({ state }) => state !== 'current') ?? each[0];
        return worst ? [{ host: site.host.name, feature, ...worst }] : [];
      }),
    );
  const program = {
    host: 'all',
    feature: 'program',
    path: launcherPath(context.env),
    state: programState(context.env),
  };
  return [...(record.written.length > 0 ? [program] : []), ...copies].map(withFix);
}

function look(piece: Piece, record: InstallRecord): InstalledCopy['state'] {
  try {
    return stateOf(piece, record);
  } catch {
    return 'unreadable';
  }
}

function withFix(copy: InstalledCopy): InstalledCopy {
  const { host, state } = copy;
  if (state === 'current') return copy;
  const command = host === 'all' ? 'adv-review install' : `adv-review install ${host}`;
  if (state === 'missing' || state === 'stale') return { ...copy, fix: command };
  return { ...copy, fix: `${state === 'unreadable' ? 'Repair it' : 'Move it away'}, then run: ${command}` };
}
