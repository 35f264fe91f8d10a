// Linux: a new root that holds only what is visible, with a network, processes and IPC of its own. The copy stands at
// the project's own path, so workspace links and editable installs lead to it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readIfThere } from '../../system/files.ts';
import { copyProject } from './copy.ts';
import type { Confine, Confinement, Layout } from './layout.ts';
import { closedCalls } from './seccomp.ts';

const HOSTNAME = 'sandbox';
const ISOLATION = [
  ...['--unshare-user', '--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
  ...['--cap-drop', 'ALL', '--new-session', '--die-with-parent', '--hostname', HOSTNAME],
];

/** What is written to it lies in memory, and goes with the run. */
const overlay = (source: string, path: string) => ['--overlay-src', source, '--tmp-overlay', path];
const readOnly = (source: string, path: string) => ['--ro-bind', source, path];

/** Copies nothing. It takes bubblewrap 0.11 and Linux 6.6. */
export const withOverlays =
  (program: string): Confine =>
  async (layout) => {
    const { root, checkout, dependencies } = layout;
    const installed = dependencies.flatMap(({ kind, source, path }) =>
      (kind === 'file' ? readOnly : overlay)(source, join(root, path)),
    );
    return confine(program, layout, [...overlay(checkout, root), ...installed], overlay);
  };

export const withCopies =
  (program: string): Confine =>
  async (layout, signal) =>
    confine(program, layout, ['--bind', await copyProject(layout, signal), layout.root], readOnly);

function confine(program: string, layout: Layout, project: string[], cache: typeof overlay): Confinement {
  const { root, folder, staged, visible } = layout;
  const home = visible.home === '/' ? '/tmp' : visible.home;
  const [hosts, filter] = [join(folder, 'hosts'), join(folder, 'filter')];
  writeFileSync(hosts, `127.0.0.1 localhost ${HOSTNAME}\n::1 localhost\n`);
  const calls = closedCalls(process.arch);
  if (calls) writeFileSync(filter, calls);

  const mounts = [
    // Root needs no capability to write the kernel's settings.
    ...['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev'],
    ...[...new Set(['/tmp', '/var/tmp', home])].flatMap((path) => ['--tmpfs', path]),
    ...visible.places.flatMap(({ path, access }) =>
      access === 'empty' ? ['--tmpfs', path] : (access === 'cache' ? cache : readOnly)(path, path),
    ),
    ...[...visible.links].flatMap(([path, target]) => ['--symlink', target, path]),
    ...readOnly(hosts, '/etc/hosts'),
    ...project,
    ...readOnly(staged, staged),
    ...['--remount-ro', '/', '--chdir', root],
  ];
  const args = [program, ...ISOLATION, ...mounts, ...(calls ? ['--seccomp', '4'] : []), '--'];
  return {
    // Bubblewrap takes a filter only from an open file.
    args: calls ? ['/bin/sh', '-c', 'exec "$@" 4<"$0"', filter, ...args] : args,
    top: root,
    env: { HOME: home, TMPDIR: '/tmp', LANG: 'C.UTF-8' },
    countProcesses,
  };
}

/** Bubblewrap's last child is the sandbox's first process, whose `/proc` lists the others. */
function countProcesses(pid: number): number {
  const first = readIfThere(`/proc/${pid}/task/${pid}/children`)?.trim().split(' ').at(-1);
  return first ? listFolder(`/proc/${first}/root/proc`).filter((name) => /^\d/.test(name)).length : 0;
}
