import { cpSync, existsSync, readFileSync, renameSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Env } from '@adv-review/adapters/types';
import { digest } from '../../system/digest.ts';
import { listFolder, readIfThere, remove } from '../../system/files.ts';
import { dataPath } from '../../system/folders.ts';
import { shellWord } from '../../system/template.ts';
import { writeInPlace } from './disk.ts';
import { recordPath, unwritable } from './record.ts';

// Hosts run a copy of the program. The original may sit in a cache that is cleared, or in a workspace where a
// sandboxed model could rewrite what an approval rule lets out.
const BUNDLE = dirname(fileURLToPath(import.meta.url));

export const launcherPath = (env: Env) => dataPath(env, 'adv-review');
const entryPath = (env: Env) => dataPath(env, 'adv-review.cjs');

/** The words that start the copy. The first never needs quotes, with which Codex's rules would not match it. */
export function commandOf(env: Env): string[] {
  if (process.platform === 'win32') return ['node', entryPath(env).replaceAll('\\', '/')];
  const launcher = launcherPath(env);
  return shellWord(launcher) === launcher ? [launcher] : ['/bin/sh', launcher];
}

/** The other files of a bundle are named after their content, and these name them. */
function buildName(): string {
  return digest(...['cli.cjs', 'worker.cjs'].map((name) => readFileSync(join(BUNDLE, name), 'utf8'))).slice(0, 12);
}

const entryText = (build: string) =>
  `require('node:module').enableCompileCache?.();\nrequire('./builds/${build}/cli.cjs');\n`;

/** The launcher's exit code when it finds no Node, as a shell's is for a missing program. */
export const CANNOT_START = 127;

// A host's login shell may have no Node on its PATH. An upgrade may remove this one, or a library that it needs.
const launcherText = () => `#!/bin/sh
for node in ${shellWord(process.execPath)} node; do
  case $({ "$node" --version </dev/null; } 2>/dev/null) in v[2-9][0-9].*) exec "$node" "$0.cjs" "$@" ;; esac
done
echo 'adv-review: its Node no longer starts, and PATH has no Node 20 or later. Install one, then run: adv-review install' >&2
exit ${CANNOT_START}
`;

export function programState(env: Env): 'current' | 'stale' | 'missing' {
  const entry = readIfThere(entryPath(env));
  const build = /builds\/(\w+)/.exec(entry ?? '')?.[1];
  if (!build || !existsSync(launcherPath(env)) || !existsSync(dataPath(env, 'builds', build, 'cli.cjs')))
    return 'missing';
  return entry === entryText(buildName()) ? 'current' : 'stale';
}

export function copyProgram(env: Env): void {
  const build = buildName();
  const folder = dataPath(env, 'builds', build);
  const previous = readIfThere(entryPath(env)) ?? '';
  try {
    if (!existsSync(join(folder, 'cli.cjs'))) {
      const partial = `${folder}.${process.pid}.partial`;
      cpSync(BUNDLE, partial, { recursive: true });
      remove(folder);
      renameSync(partial, folder);
    }
    if (readIfThere(launcherPath(env)) !== launcherText()) writeInPlace(launcherPath(env), launcherText(), 0o755);
    if (previous === entryText(build)) return;
    writeInPlace(entryPath(env), entryText(build), 0o644);
  } catch {
    throw unwritable(env);
  }
  // The build before stays, since a review or a server that is running still loads its files.
  for (const name of listFolder(dataPath(env, 'builds'))) {
    if (name !== build && previous !== entryText(name)) remove(dataPath(env, 'builds', name));
  }
}

export function removeProgram(env: Env): void {
  for (const path of [launcherPath(env), entryPath(env), dataPath(env, 'builds'), recordPath(env)]) remove(path);
  removeIfEmpty(dataPath(env));
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something of the user's, or is gone.
  }
}
