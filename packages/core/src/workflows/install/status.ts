import { existsSync } from 'node:fs';
import type { Addition } from '@adv-review/adapters/host';
import { unlessGitFails } from '../../git/git.ts';
import type { Context } from '../../model/context.ts';
import { type AdditionState, stateOf } from './additions.ts';
import { blockState, findPushHook, PUSH_GATE, whyOff } from './git-hook.ts';
import { featuresOf, readLocalHosts } from './hosts.ts';
import { launcherPath, programState } from './program.ts';
import { type InstallRecord, isEmpty } from './record.ts';

export interface InstalledCopy {
  /** `all` for the program, which every host runs. */
  host: string;
  feature: string;
  path: string;
  /** `off`: a pre-push gate that git does not reach from this worktree. */
  state: AdditionState | 'unreadable' | 'off';
  fix?: string;
}

/** How each feature stands in each host that was found. A feature of several files is named by its worst. */
export async function installedCopies(context: Context): Promise<InstalledCopy[]> {
  const { env } = context;
  const { all, record } = readLocalHosts(context);
  const copies = all
    .filter(({ found }) => found)
    .flatMap((host) =>
      featuresOf(host, record).flatMap((feature) => {
        const files = host.additions(feature).map((each) => ({ path: each.path, state: readState(each, record) }));
        const worst = files.find(({ state }) => state !== 'current') ?? files[0];
        return worst ? [{ host: host.name, feature, ...worst }] : [];
      }),
    );
  const program = { host: 'all', feature: 'program', path: launcherPath(env), state: programState(env) };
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

function readState(addition: Addition, record: InstallRecord): InstalledCopy['state'] {
  try {
    return stateOf(addition, record);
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
