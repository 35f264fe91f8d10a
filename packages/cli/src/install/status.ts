import { existsSync } from 'node:fs';
import type { Piece } from '@adv-review/adapters/wiring';
import type { Context } from '@adv-review/core/context';
import { blockState } from '../hooks/git-hook.ts';
import { type PieceState, stateOf } from './pieces.ts';
import { PUSH_GATE } from './pre-push.ts';
import { launcherPath, programState } from './program.ts';
import { type InstallRecord, isEmpty } from './record.ts';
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
export async function installedCopies(context: Context): Promise<InstalledCopy[]> {
  const { sites, record } = await survey(context);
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
  const pushGates = record.pushHooks
    .filter(({ gate }) => existsSync(gate))
    .map(({ hook }) => ({ ...PUSH_GATE, path: hook, state: blockState(hook) }));
  return [...(isEmpty(record) ? [] : [program]), ...copies, ...pushGates].map(withFix);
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
  const what = host === PUSH_GATE.host ? '--gate pre-push, in that repository' : host;
  const command = host === 'all' ? 'adv-review install' : `adv-review install ${what}`;
  if (state === 'missing' || state === 'stale') return { ...copy, fix: command };
  return { ...copy, fix: `${state === 'unreadable' ? 'Repair it' : 'Move it away'}, then run: ${command}` };
}
