import { existsSync, readlinkSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Env } from '@adv-review/adapters/types';
import { realPath, sharedGitFolder } from '../../git/root.ts';
import { isExecutable, trustedPath } from '../../git/trusted-path.ts';
import { listFolder } from '../../system/files.ts';
import { configFile, homeFolder, isWithin, statePath } from '../../system/folders.ts';
import { temporaryFolder } from '../../system/scratch.ts';
import {
  MACOS_PATHS,
  MARKED_PARTS,
  PREFIX_PARTS,
  PREFIX_VARIABLES,
  PROGRAMS,
  SYSTEM_PATHS,
  SYSTEM_PREFIXES,
  TOOLCHAINS,
  VERSION_VARIABLES,
} from './toolchains.ts';

/** The part of this machine that a run sees. */
export interface Visible {
  home: string;
  /** Real paths, each after any that holds it. An `empty` one has nothing of what is really there. */
  places: { path: string; access: 'read' | 'cache' | 'empty' }[];
  /** The links that lead to them, with their targets. */
  links: Map<string, string>;
  /** The folders of the user's PATH that are of use in a run. */
  searchPath: string[];
  /** The user's variables that say where a toolchain is. */
  variables: Env;
}

const MOST_LINKS = 40;
const PYTHON = /^(python|pypy)/;

/** `environments` are the project's own Python environments, whose interpreters are installed somewhere else. */
export function findVisible(env: Env, root: string, environments: string[]): Visible {
  const home = realPath(homeFolder(env));
  const closed = [root, sharedGitFolder(root), statePath(env), dirname(configFile(env))].map(realPath);
  const userPath = (env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const { wanted, variables, toolHomes } = listWanted(
    env,
    home,
    trustedPath({ env, cwd: root }).split(delimiter),
    environments,
  );

  const links = new Map<string, string>();
  const open = new Map<string, 'read' | 'cache'>();
  for (const [path, access] of wanted) {
    const real = realPath(path);
    if (isWithin(real, home) || closed.some((folder) => isWithin(folder, real))) continue;
    open.set(real, access);
    if (real !== path) addLinks(path, links);
  }
  const isBelowOpen = (path: string): boolean =>
    path !== '/' && (open.has(dirname(path)) || isBelowOpen(dirname(path)));

  const reached = [...open.keys(), ...links.keys()].map(dirname);
  const searchPath = userPath.filter((folder) => {
    const real = realPath(folder);
    return isWithin(root, real) || open.has(real) || isBelowOpen(real) || reached.includes(real);
  });
  for (const path of [...searchPath, homeFolder(env)]) addLinks(path, links);
  const hidden = [...closed, home, temporaryFolder(env)].filter((path) => isBelowOpen(path) && existsSync(path));
  // A tool writes beside its open parts, as it can under the run's empty HOME.
  const isFree = (path: string) => existsSync(path) && !open.has(path) && !isBelowOpen(path) && !isWithin(root, path);
  const empty = new Set([...hidden, ...toolHomes.filter(isFree)]);
  const isInHidden = (path: string) => hidden.some((folder) => isWithin(folder, path));
  const needsOwnPlace = (path: string) => !isBelowOpen(path) || isInHidden(path);
  const places: Visible['places'] = [
    ...[...open].flatMap(([path, access]) => (needsOwnPlace(path) ? { path, access } : [])),
    ...[...empty].map((path) => ({ path, access: 'empty' as const })),
  ];
  return {
    home,
    places: places.sort((a, b) => a.path.length - b.path.length),
    links: new Map([...links].filter(([path]) => needsOwnPlace(path) && !isWithin(root, path))),
    searchPath,
    variables,
  };
}

function listWanted(env: Env, home: string, programFolders: string[], environments: string[]) {
  const wanted = new Map<string, 'read' | 'cache'>();
  const variables: Record<string, string> = {};
  const toolHomes: string[] = [];
  const want = (folder: string, parts: string[] = [], access: 'read' | 'cache' = 'read') => {
    for (const path of parts.flatMap((part) => expand(folder, part))) wanted.set(path, access);
  };
  const wantPrefix = (prefix: string) => {
    // In HOME and `~/.local`, `bin` and `share` are the user's own.
    if (isWithin(realPath(prefix), home) || basename(prefix) === '.local' || expand(prefix, 'lib*').length === 0)
      return;
    want(prefix, PREFIX_PARTS);
    for (const parts of MARKED_PARTS) if (existsSync(join(prefix, `${parts[0]}`))) want(prefix, parts);
  };

  want('/', [...SYSTEM_PATHS, ...(process.platform === 'darwin' ? MACOS_PATHS : [])]);
  for (const prefix of SYSTEM_PREFIXES) want(prefix, PREFIX_PARTS);
  for (const { usual, variable = '', parts, caches } of TOOLCHAINS) {
    const moved = isAbsolute(env[variable] ?? '') ? env[variable] : undefined;
    if (moved) variables[variable] = moved;
    // With `GOPATH=$HOME`, `bin` is the user's own.
    const isHome = moved && isWithin(realPath(moved), home);
    if (moved && !isHome) toolHomes.push(realPath(moved));
    if (!isHome) want(moved ?? join(home, usual), parts);
    want(moved ?? join(home, usual), caches, 'cache');
  }
  for (const name of VERSION_VARIABLES) if (env[name]) variables[name] = env[name];

  const prefixes = new Set(environments);
  const wantPrograms = (folder: string, names: RegExp, realNames = /./) => {
    for (const program of listFolder(folder).flatMap((name) => (names.test(name) ? join(folder, name) : []))) {
      const real = realPath(program);
      if (!isExecutable(real) || !realNames.test(basename(real))) continue;
      wanted.set(program, 'read');
      const packages = /^.*?\/node_modules(?=\/)/.exec(real)?.[0];
      if (packages) wanted.set(packages, 'read');
      else if (basename(dirname(real)) === 'bin') prefixes.add(dirname(dirname(real)));
    }
  };
  for (const name of PREFIX_VARIABLES) {
    const prefix = env[name];
    if (!prefix || !isAbsolute(prefix)) continue;
    variables[name] = prefix;
    prefixes.add(prefix);
  }
  for (const folder of programFolders) wantPrograms(folder, PROGRAMS);
  for (const prefix of prefixes) {
    wantPrefix(prefix);
    // An environment only links to its interpreter. A change could supply that link, so it may lead to nothing else.
    if (existsSync(join(prefix, 'pyvenv.cfg'))) wantPrograms(join(prefix, 'bin'), PYTHON, PYTHON);
  }
  return { wanted, variables, toolHomes };
}

/** The paths below `folder` that exist and match. */
function expand(folder: string, pattern: string): string[] {
  let paths = [folder];
  for (const part of pattern.split('/')) {
    const matcher = part.includes('*') && new RegExp(`^${part.replaceAll('.', '\\.').replaceAll('*', '.*')}$`);
    paths = paths.flatMap((path) =>
      (matcher ? listFolder(path).filter((name) => matcher.test(name)) : [part]).map((name) => join(path, name)),
    );
  }
  return paths.filter(existsSync);
}

/** Adds each link that the system follows on its way to `path`. */
function addLinks(path: string, links: Map<string, string>, depth = 0): void {
  let folder = '/';
  for (const name of path.split('/')) {
    const step = join(folder, name);
    const real = realPath(step);
    if (real !== step && !links.has(step) && depth < MOST_LINKS) {
      const target = readLink(step);
      if (target) links.set(step, target);
      if (target) addLinks(isAbsolute(target) ? target : `${folder}/${target}`, links, depth + 1);
    }
    folder = real;
  }
}

function readLink(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    // It differs from its real path only by case.
    return undefined;
  }
}
