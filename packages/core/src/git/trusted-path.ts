import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Context } from '../model/context.ts';
import { isFile, succeeds } from '../system/files.ts';
import { isWithin } from '../system/folders.ts';
import { holdsHome, realPath, repositoryRoot } from './root.ts';

/** PATH without what the project under review could supply: `npx` puts its `node_modules/.bin` first. */
export function trustedPath({ env, cwd }: Pick<Context, 'env' | 'cwd'>): string {
  const here = realPath(cwd);
  const root = repositoryRoot(here);
  const isProject = (folder: string | null | undefined): folder is string => !!folder && !holdsHome(folder, env);
  const supplied = (folder: string) => {
    const project = /^(.*)[\\/]node_modules[\\/]\.bin$/.exec(folder)?.[1];
    return (isProject(root) && isWithin(root, folder)) || (isProject(project) && isWithin(project, here));
  };
  return (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !supplied(folder) && !supplied(realPath(folder)))
    .join(delimiter);
}

/** Never one that the repository under review supplies. */
export function findProgram(command: string, context: Pick<Context, 'env' | 'cwd'>): string | null {
  const extensions = process.platform === 'win32' ? (context.env.PATHEXT ?? '.EXE;.CMD').split(';') : [''];
  const inFolder = (folder: string) => (folder ? extensions.map((extension) => join(folder, command + extension)) : []);
  const paths = isAbsolute(command) ? [command] : trustedPath(context).split(delimiter).flatMap(inFolder);
  return paths.find(isExecutable) ?? null;
}

export const isExecutable = (path: string): boolean => isFile(path) && succeeds(() => accessSync(path, constants.X_OK));
