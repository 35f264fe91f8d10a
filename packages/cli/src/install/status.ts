import { existsSync } from 'node:fs';
import type { Piece } from '@adv-review/adapters/wiring';
import { unlessGitFails } from '@adv-review/core/git/git';
import type { Context } from '@adv-review/core/model/context';
import { blockState, findPushHook, whyOff } from '../hooks/git-hook.ts';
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
  /** `off`: a pre-push gate that git does not reach from this worktree. */
  state: PieceState | 'unreadable' | 'off';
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
  return [...(isEmpty(record) ? [] : [program]), ...copies, ...(await pushGates(record, context))].map(withFix);
}

/** For this repository, what counts is the hook that git would run now, wherever the gate was installed. */
async function pushGates({ pushHooks }: InstallRecord, context: Context): Promise<InstalledCopy[]> {
  const here = await unlessGitFails(findPushHook(context));
  const copyOf = (path: string) => ({ ...PUSH_GATE, path, state: blockState(path) });
  const others = pushHooks
    .filter(({ gate }) => gate !== here?.gate && existsSync(gate))
    .map(({ hook }) => copyOf(hook));
  if (!here || !existsSync(here.gate)) return others;
  const copy = copyOf(here.hook);
  const off = whyOff(here, context.env);
  if (copy.state !== 'missing') return [off ? { ...copy, state: 'off', fix: off } : copy, ...others];
  const install = 'adv-review install --gate pre-push';
  const fix = off
    ? `${off}, then: ${install}`
    : `The gate is off here, since this hook does not call it. Run: ${install}`;
  return [{ ...copy, state: off ? 'off' : 'missing', fix }, ...others];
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
  if (state === 'current' || copy.fix) return copy;
  const what = host === PUSH_GATE.host ? '--gate pre-push, in that repository' : host;
  const command = host === 'all' ? 'adv-review install' : `adv-review install ${what}`;
  if (state === 'missing' || state === 'stale') return { ...copy, fix: command };
  return { ...copy, fix: `${state === 'unreadable' ? 'Repair it' : 'Move it away'}, then run: ${command}` };
}
