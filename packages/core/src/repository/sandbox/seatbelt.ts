// macOS: `sandbox-exec` with a profile that denies whatever it does not name. None of this has been run on a Mac, so
// the trial in systems.ts checks that files are really closed before any command runs.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathInside } from '../../git/root.ts';
import { InputError } from '../../model/context.ts';
import { sendSignal, startProcess } from '../../system/process.ts';
import { copyProject, relocate } from './copy.ts';
import type { Confine } from './layout.ts';
import type { Visible } from './visible.ts';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

/** Of the system's services, only the one that names users: others open the keychain, or start programs outside. */
const BASICS = `(version 1)
(deny default)
(allow process-exec process-fork ipc-posix-sem ipc-posix-shm file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name-prefix "kern.max") (sysctl-name "kern.argmax") (sysctl-name "kern.hostname") (sysctl-name "kern.version")
  (sysctl-name "kern.ngroups") (sysctl-name "kern.usrstack64") (sysctl-name "kern.secure_kernel")
  (sysctl-name "sysctl.proc_cputype") (sysctl-name "vm.loadavg"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/zero"))
(allow file-read* file-write-data file-ioctl (literal "/dev/null") (subpath "/dev/fd"))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))`;

const below = (path: string) => `(subpath "${path.replace(/["\\]/g, '\\$&')}")`;

export const withSeatbelt: Confine = async (layout, signal) => {
  const { root, folder, staged, dependencies, visible } = layout;
  const top = await copyProject(layout, signal);
  relocate(root, top, dependencies);
  const [home, temporary, profile] = [join(folder, 'home'), join(folder, 'tmp'), join(folder, 'profile.sb')];
  for (const path of [home, temporary]) mkdirSync(path);
  for (const { path, access } of visible.places) {
    const inHome = access !== 'empty' && pathInside(visible.home, path);
    if (!inHome) continue;
    mkdirSync(dirname(join(home, inHome)), { recursive: true });
    symlinkSync(path, join(home, inHome));
  }

  const sockets = await startProcess('/usr/sbin/netstat', ['-an'], { stdin: 'ignore' });
  if (sockets.exitCode !== 0) throw new InputError(`The ports in use could not be listed: ${sockets.stderr}`);
  writeFileSync(profile, writeProfile(visible.places, staged, [top, home, temporary], portsInUse(sockets.stdout)));
  return {
    args: [SANDBOX_EXEC, '-f', profile],
    top,
    env: { HOME: home, TMPDIR: temporary, LANG: 'en_US.UTF-8' },
    endStrays: () => endProcessesWith(`TMPDIR=${temporary}`),
  };
};

/** A later rule beats an earlier one. There is one loopback for all, so the ports that others hold are closed by number. */
export function writeProfile(places: Visible['places'], staged: string, writable: string[], ports: number[]): string {
  return [
    BASICS,
    ...ports.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
    ...places.map(({ path, access }) => `(${access === 'empty' ? 'deny' : 'allow'} file-read* ${below(path)})`),
    `(allow file-read* ${below(staged)})`,
    ...writable.flatMap((path) => [
      `(allow file-read* file-write* ${below(path)})`,
      `(allow network-bind network-inbound (local unix-socket ${below(path)}))`,
      `(allow network-outbound (remote unix-socket ${below(path)}))`,
    ]),
  ].join('\n');
}

/** From `netstat -an`, where a socket that waits for callers has `*.*` for its other end. */
export function portsInUse(table: string): number[] {
  const rows = table.matchAll(/^(?:tcp|udp)\S*\s+\d+\s+\d+\s+\S*\.(\d+)\s+\*\.\*/gm);
  return [...new Set(Array.from(rows, ([, port]) => Number(port)))];
}

/** A daemon leaves its process group, but keeps the run's variables. */
async function endProcessesWith(variable: string): Promise<void> {
  const { stdout = '' } = await startProcess('/bin/ps', ['-AEww', '-o', 'pid=,command='], { stdin: 'ignore' });
  for (const row of stdout.split('\n')) {
    const pid = Number.parseInt(row, 10);
    if (pid > 1 && `${row} `.includes(` ${variable} `)) sendSignal(pid, 'SIGKILL');
  }
}
