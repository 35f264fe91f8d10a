import { basename, dirname, isAbsolute, join } from 'node:path';
import { type ParseError, parse } from 'jsonc-parser';
import type * as z from 'zod/mini';
import type { Failure, Machine } from '../types.ts';
import { failure } from './failures.ts';

const SOURCE = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/;
const NOT_LOADED = /^(\..*|node_modules|tests?|examples?|docs)$/;
// Links can form a circle.
const DEEPEST = 6;

/** Empty for a missing file. Undefined for one that cannot be read, or whose path depends on the working folder. */
export function readConfig(path: string, { readFile, listFolder }: Machine): string | undefined {
  if (!isAbsolute(path)) return undefined;
  return readFile(path) ?? (listFolder(dirname(path)).includes(basename(path)) ? undefined : '');
}

/** Takes comments, trailing commas and an empty file, as the tools do. Undefined if it is broken. */
export function parseJsonc<Schema extends z.ZodMiniType>(
  source: string | undefined,
  schema: Schema,
): z.output<Schema> | undefined {
  if (source === undefined) return undefined;
  const errors: ParseError[] = [];
  const value = parse(source.trimStart(), errors, { allowTrailingComma: true, allowEmptyContent: true });
  return errors.length > 0 ? undefined : schema.safeParse(value === undefined ? {} : value).data;
}

/** Without that config, code meant for a gateway would go to the tool's default endpoint. */
export function brokenConfig(tool: string, name: string): Failure {
  return failure('unsafe', `Cannot tell where ${tool} would send the code: ${name} is unreadable or not valid.`, {
    fix: isAbsolute(name) ? 'Repair that file.' : 'Repair it. Name any file or folder by an absolute path.',
  });
}

/** For something of the user's that may choose the endpoint, and that a review does not load. */
export function leftBehind(tool: string, path: string, fix: string): Failure {
  return failure('unsafe', `${path} may point your ${tool} at another endpoint, and a review does not load it.`, {
    fix,
  });
}

export function inProject(names: readonly string[], { projectFolders }: Machine): string[] {
  return projectFolders.flatMap((folder) => names.map((name) => join(folder, name)));
}

/** The first of these project files that may choose the endpoint, and is the user's own rather than the repository's. */
export async function ownProjectFile(
  paths: readonly string[],
  reroutes: (path: string) => boolean,
  machine: Machine,
): Promise<string | undefined> {
  for (const path of paths) {
    if (reroutes(path) && !(await machine.isTracked(path))) return path;
  }
  return undefined;
}

/** The script at this path, or those under it. */
export function scriptsAt(path: string, machine: Machine, depth = 0): string[] {
  const names = depth < DEEPEST ? machine.listFolder(path) : [];
  if (names.length === 0) return SOURCE.test(path) ? [path] : [];
  return names
    .filter((name) => !NOT_LOADED.test(name))
    .flatMap((name) => scriptsAt(join(path, name), machine, depth + 1));
}
