import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './world/programs.ts';

const succeeds = (program: string, ...args: string[]) => spawnSync(program, args, { stdio: 'ignore' }).status === 0;

const OFFLINE = {
  PATH: process.env.PATH,
  GLAB_CONFIG_DIR: join(tmpdir(), 'adv-review-glab'),
  GLAB_CHECK_UPDATE: 'false',
  CHECK_UPDATE: 'false',
  GLAB_SEND_TELEMETRY: 'false',
};

/** What a machine may lack, and how to tell that it has it. */
const NEEDS = {
  gh: () => findProgram('gh'),
  glab: () => findProgram('glab'),
  // An older one sends GraphQL past the folder that GitLab is installed in.
  'a recent glab': () => /1\.(?:9\d|\d{3})\./.test(`${spawnSync('glab', ['--version'], { env: OFFLINE }).stdout}`),
  'git-lfs': () => findProgram('git-lfs'),
  lefthook: () => findProgram('lefthook'),
  'pre-commit': () => findProgram('pre-commit'),
  openssl: () => findProgram('openssl'),
  ps: () => existsSync('/bin/ps'),
  '/proc': () => existsSync('/proc/self'),
  // On Linux, a sandbox is made of namespaces, which containers often forbid.
  'a sandbox': () => process.platform === 'darwin' || succeeds('unshare', '--map-root-user', '--net', 'true'),
  bubblewrap: () => succeeds('bwrap', '--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'),
  'a C compiler': () => findProgram('cc') && findProgram('make'),
  python: () => existsSync('/usr/bin/python3'),
  // No mode keeps root from writing, so root needs leave to mount.
  'a way to lock a folder': () => process.getuid?.() !== 0 || succeeds('unshare', '--mount', 'true'),
};

export const has = (need: keyof typeof NEEDS): boolean => Boolean(NEEDS[need]());

/** The one way to skip a test. `skip` is from the test's context. The end of a run lists what was skipped, and why. */
export function skipWithout(need: keyof typeof NEEDS, skip: (note: string) => void): void {
  if (!has(need)) skip(`this machine lacks ${need}`);
}
