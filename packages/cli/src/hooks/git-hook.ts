// Our lines in git's pre-push hook. They hold no path of this machine, since the hook may be tracked or shared.
// Everything here throws when a file cannot be read or written.
import { existsSync, lstatSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Context, InputError } from '@adv-review/core/context';
import { readIfThere } from '@adv-review/core/runs/files';
import { git, gitFields } from '@adv-review/core/target/git';
import { realPath, repositoryRoot } from '@adv-review/core/target/root';
import { readExactly, writeInPlace } from '../install/disk.ts';
import BLOCK from './pre-push.sh?raw';

const ANY_BLOCK = /^# >>> adv-review.*?^# <<< adv-review\r?\n/ms;
const SHELL = /^#!.*[/ ](ba|da|k|z)?sh\b.*\n/;
const ASIDE = '.before-adv-review';
/** The hook that we write where there is none, or in the place of one that cannot take our lines. */
const STAND_IN = `#!/bin/sh\n[ ! -x "$0${ASIDE}" ] || exec "$0${ASIDE}" "$@"\n`;

/** `gate` is private to the clone, and shared by its worktrees. It turns the lines in `hook` on. */
export interface PushHook {
  gate: string;
  hook: string;
}

export async function findPushHook(context: Context): Promise<PushHook> {
  const root = repositoryRoot(context.cwd);
  if (!root) throw new InputError(`The pre-push gate is for one repository, and ${context.cwd} is in none.`);
  const repository = { root, context };
  const common = realPath(resolve(root, (await git(repository, ['rev-parse', '--git-common-dir'])).replace(/\n$/, '')));
  // The last is the one with which we keep hooks from running in our own git commands.
  const configured = (await gitFields(repository, ['config', '-z', '--type=path', '--get-all', 'core.hooksPath'])).at(
    -2,
  );
  const folder = configured ? resolve(root, configured) : join(common, 'hooks');
  // Husky writes its `_` folder anew on each install, and from there runs the scripts one level up.
  const hook = join(isHusky(folder) ? dirname(folder) : folder, 'pre-push');
  return { gate: join(common, 'adv-review-pre-push'), hook };
}

const isHusky = (folder: string) => basename(folder) === '_' && existsSync(join(folder, 'h'));

export function blockState(hook: string): 'current' | 'stale' | 'missing' {
  const present = ANY_BLOCK.exec(readIfThere(hook) ?? '')?.[0];
  return present === BLOCK ? 'current' : present ? 'stale' : 'missing';
}

/** Returns the folders that it made. */
export function addBlock(hook: string): string[] {
  const stats = lstatSync(hook, { throwIfNoEntry: false });
  const text = readIfThere(hook) ?? '';
  if (ANY_BLOCK.test(text))
    return writeInPlace(
      hook,
      (readExactly(hook) ?? '').replace(ANY_BLOCK, () => BLOCK),
    );
  if (stats?.isFile()) {
    // Git runs an executable text file without a #! line in the shell, and Husky runs any.
    const isShell = SHELL.test(text) || !/^#!|\0/.test(text);
    const runs = (stats.mode & 0o100) > 0 || process.platform === 'win32' || isHusky(join(dirname(hook), '_'));
    if (isShell && runs) return writeInPlace(hook, withBlock(readExactly(hook) ?? ''));
  }
  if (stats) {
    if (/basename|\$\{0##/i.test(text)) {
      throw new Error('it goes by its own file name, so it cannot be moved aside. Call it from a shell script instead');
    }
    if (existsSync(hook + ASIDE)) throw new Error(`${hook}${ASIDE} is in the way`);
    renameSync(hook, hook + ASIDE);
  }
  return writeInPlace(hook, withBlock(STAND_IN), 0o755);
}

// At the top, since a hook may end in `exec` or `exit`.
const withBlock = (text: string) => text.replace(/^(#!.*\n)?/, (line) => line + BLOCK);

export function removeBlock(hook: string): void {
  const rest = (readExactly(hook) ?? '').replace(ANY_BLOCK, '');
  if (rest !== STAND_IN) writeInPlace(hook, rest);
  else if (lstatSync(hook + ASIDE, { throwIfNoEntry: false })) renameSync(hook + ASIDE, hook);
  else rmSync(hook);
}
