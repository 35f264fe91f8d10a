import { hostOfClient, hosts } from '@adv-review/adapters';
import type { Host } from '@adv-review/adapters/host';
import psList from 'ps-list';
import { loadSettings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';

export interface HostDetection {
  /** A host's name, or `unknown`. */
  host: string;
  /** What settled it. */
  source: 'override' | 'environment' | 'client' | 'process' | 'none';
  /** The marker variables that are set, by host. */
  markers: Record<string, string[]>;
  /** The ancestor that settled it. */
  process?: { pid: number; name: string };
}

export function whichHost({ host }: { host?: string }, context: Context): Promise<HostDetection> {
  return detectHost(loadSettings({ host }, context.env).host, context);
}

export async function detectHost(override: string | undefined, { env, client }: Context): Promise<HostDetection> {
  const marked = hosts
    .map((host) => [host.name, host.markers.filter((name) => env[name])] as const)
    .filter(([, names]) => names.length > 0);
  const markers = Object.fromEntries(marked);
  if (override) return { host: override, source: 'override', markers };
  // Before the markers: a client that sets none for its servers may pass on those of the host that started it.
  const connected = hostOfClient(client);
  if (connected) return { host: connected.name, source: 'client', markers };
  if (marked.length === 1 && marked[0]) return { host: marked[0][0], source: 'environment', markers };

  // Markers leak into nested hosts, so several say no more than none.
  for (const { pid, name, cmd } of await listAncestors()) {
    const host = hostOfProcess({ name, cmd });
    if (host) return { host: host.name, source: 'process', markers, process: { pid, name } };
  }
  return { host: 'unknown', source: 'none', markers };
}

/** The processes above this one, nearest first. */
export async function listAncestors() {
  // Without `ps`, as in slim containers, the tree says nothing.
  const processes = new Map((await psList().catch(() => [])).map((each) => [each.pid, each]));
  const ancestors = [];
  for (let entry = processes.get(process.ppid); entry; entry = processes.get(entry.ppid)) {
    processes.delete(entry.pid);
    ancestors.push(entry);
  }
  return ancestors;
}

/** `name` is the resolved binary, which may be only a version number, so the command line counts too. */
export function hostOfProcess({ name, cmd = '' }: { name: string; cmd?: string }): Host | undefined {
  const [program = '', ...args] = cmd.split(' ');
  const script = args.find((word) => !word.startsWith('--')) ?? '';
  const isInterpreter = /^(node|bun|deno|sh|bash|dash)$/.test(programName(program));
  const names = [name, isInterpreter ? script : program].map(programName);
  return hosts.find((host) => names.some((each) => host.processNames.includes(each)) || host.script?.test(script));
}

function programName(path: string): string {
  return (path.split(/[\\/]/).at(-1) ?? '').replace(/\.(exe|[cm]?js)$|-\d+\.\d.*$/, '');
}
