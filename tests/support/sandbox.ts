import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { skipWithout } from './needs.ts';
import { findProgram } from './world/programs.ts';
import type { World } from './world/world.ts';

/**
 * Lets a world run code in a sandbox, or skips the test. With `copies`, its bubblewrap knows no overlays, like one
 * before 0.11.
 */
export function addSandbox(world: World, skip: (note: string) => void, way: 'overlays' | 'copies' = 'overlays') {
  if (process.platform === 'darwin') return;
  skipWithout('bubblewrap', skip);
  if (way === 'overlays') return world.addSystemPrograms('bwrap');
  const refusal = 'case "$*" in *--overlay-src*) echo "bwrap: Unknown option --overlay-src" >&2; exit 1; esac';
  const script = `#!/bin/sh\n${refusal}\nexec '${findProgram('bwrap')}' "$@"\n`;
  writeFileSync(join(world.bin, 'bwrap'), script, { mode: 0o755 });
}

/** Makes links, each named as for `world.write`. */
export function addLinks(world: World, links: Record<string, string>) {
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(world.path(name)), { recursive: true });
    symlinkSync(target, world.path(name));
  }
}
