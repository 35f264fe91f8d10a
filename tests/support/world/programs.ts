import { execFileSync } from 'node:child_process';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliDecompressSync } from 'node:zlib';

export const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url)).replace(/[\\/]$/, '');
export const CLI = join(CHECKOUT, 'bin', 'adv-review.cjs');

// Named one by one: a whole system folder on the PATH could bring somebody's real, logged-in agent with it.
export const SYSTEM_PROGRAMS = `
  awk basename bash cat chmod cp cut date dirname echo env find git grep head id ln ls mkdir mktemp mv printenv
  printf ps pwd readlink rm sed sh sleep sort tail tee touch tr true uname wc xargs`
  .trim()
  .split(/\s+/);

export function findProgram(name: string): string | undefined {
  return `${process.env.PATH}`
    .split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export const installed = (...path: string[]) => realpathSync(join(CHECKOUT, 'tests', 'node_modules', ...path));

/** The Node that the contributor uses, not the newer one that runs the tests. */
export function productNode(): string {
  // The one on the PATH may be a version manager's shim, which needs the real HOME.
  process.env.ADV_REVIEW_TEST_NODE ??= execFileSync(findProgram('node') ?? process.execPath, ['-p', 'process.execPath'])
    .toString()
    .trim();
  return process.env.ADV_REVIEW_TEST_NODE;
}

const CACHE = join(CHECKOUT, 'tests', 'node_modules', '.cache');

export function linkToCache(path: string, name: string) {
  for (const folder of [join(CACHE, name), dirname(path)]) mkdirSync(folder, { recursive: true });
  symlinkSync(join(CACHE, name), path);
}

/** Grok ships compressed, and its launcher would unpack 150 MB into every new HOME. */
export function unpackedGrok(): string {
  const launcher = installed('@xai-official/grok');
  const { version } = JSON.parse(readFileSync(join(launcher, 'package.json'), 'utf8'));
  const binary = join(CACHE, `grok-${version}`, 'grok');
  if (existsSync(binary)) return binary;

  const packed = join(`${launcher}-${process.platform}-${process.arch}`, 'bin', 'grok.br');
  const draft = `${binary}.${process.pid}`;
  mkdirSync(dirname(binary), { recursive: true });
  try {
    writeFileSync(draft, brotliDecompressSync(readFileSync(packed)), { mode: 0o755 });
    // Unlike a rename, this never replaces a copy that another test is already running.
    linkSync(draft, binary);
  } catch (error) {
    if (!existsSync(binary)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  return binary;
}
