import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Context } from '@adv-review/core';
import { findRun, hasName, homeFolder, InputError, isWithin, realPath, repositoryRoot } from '@adv-review/core';
import type { Names } from './arguments.ts';
import type { Call, Site } from './call.ts';

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** No shell stands between a client and us. */
function expandPath(path: string, env: Context['env']): string {
  if (/^file:\/\/\//i.test(path)) return fileURLToPath(path);
  return path.replace(/^(~|\$HOME|\$\{HOME})(?=[/\\]|$)/, () => homeFolder(env));
}

export function rootsOf(given: string[], { cwd, env }: Context): string[] {
  return given.map((root) => {
    const path = realPath(resolve(cwd, expandPath(root, env)));
    if (isFolder(path)) return path;
    throw new InputError(`--root: ${path} is not a folder.`);
  });
}

/** Where a path leads, even if its end is missing, so that a refusal never tells what exists outside. */
function destination(path: string): string {
  return existsSync(path) || path === dirname(path) ? realPath(path) : join(destination(dirname(path)), basename(path));
}

function isAllowed(path: string, { site: { roots } }: Pick<Call, 'site'>): boolean {
  return roots?.some((root) => isWithin(root, destination(path))) ?? true;
}

interface Paths {
  cwd?: string;
  file?: string;
  against?: string;
}

/** The context of a call that works in a folder, once every path that it names has been checked. */
export function enter(paths: Paths, call: Pick<Call, 'site' | 'context'>): Context {
  const { roots, context } = call.site;
  const confine = (path: string, what: string) => {
    if (isAllowed(path, call)) return path;
    throw new InputError(
      `${what} is outside this server's roots (${roots?.join(', ')}). Its operator sets them with --root.`,
    );
  };
  const usual = isAllowed(context.cwd, call) ? context.cwd : (roots?.[0] ?? context.cwd);
  const cwd = realPath(confine(resolve(usual, paths.cwd ?? ''), `cwd: ${JSON.stringify(paths.cwd)}`));
  if (!isFolder(cwd)) throw new InputError(`cwd: ${cwd} is not a folder. Give the project's absolute path.`);
  // A reviewer reads the whole repository, wherever in it the call starts.
  confine(repositoryRoot(cwd) ?? cwd, `The top of the repository around ${cwd}`);

  for (const name of ['file', 'against'] as const) {
    const given = paths[name];
    if (given === undefined) continue;
    const path = confine(resolve(cwd, given), `${name}: ${JSON.stringify(given)}`);
    // Reading a pipe would stall every caller, and /dev/stdin is the protocol itself.
    if (existsSync(path) && !statSync(path).isFile())
      throw new InputError(`${name}: ${path} is not a regular file. Name a text file.`);
  }
  return { ...call.context, cwd };
}

/** A run that was started outside the roots is refused in the same words as one that never was. */
export function requireRun(id: string, call: Call): void {
  const record = findRun(call.context.env, id);
  if (record && isAllowed(record.place, call)) return;
  throw new InputError(`There is no run ${JSON.stringify(id)}.`, 'no-such-run');
}

/** Looks up the names in a call's arguments, and never outside the server's roots. */
export function namesOn(site: Site): Names {
  return {
    expand: (path) => expandPath(path, site.context.env),
    async exists(kind, name, cwd) {
      try {
        return hasName(kind, name, enter(typeof cwd === 'string' ? { cwd } : {}, { site, context: site.context }));
      } catch (error) {
        // The tool itself says what is wrong with a folder.
        if (error instanceof InputError) return false;
        throw error;
      }
    },
  };
}
