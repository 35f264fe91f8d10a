import { homedir } from 'node:os';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { Env } from '@adv-review/adapters/types';

export function homeFolder(env: Env): string {
  return env.HOME || env.USERPROFILE || homedir();
}

export function configFile(env: Env): string {
  return join(baseFolder(env, 'XDG_CONFIG_HOME', '.config'), 'adversarial-review', 'config.json');
}

export function statePath(env: Env, ...parts: string[]): string {
  return join(baseFolder(env, 'XDG_STATE_HOME', '.local/state'), 'adversarial-review', ...parts);
}

export function dataPath(env: Env, ...parts: string[]): string {
  return join(baseFolder(env, 'XDG_DATA_HOME', '.local/share'), 'adversarial-review', ...parts);
}

// The XDG specification voids a relative path, which would also let the repository under review supply the file.
function baseFolder(env: Env, variable: string, usual: string): string {
  const chosen = env[variable];
  return chosen && isAbsolute(chosen) ? chosen : join(homeFolder(env), usual);
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
