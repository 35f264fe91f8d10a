import { dirname, join } from 'node:path';
import { inProject, leftBehind, ownProjectFile, readConfig, scriptsAt } from '../common/destination.ts';
import type { Failure, Machine } from '../types.ts';
import { parseConfig } from './config.ts';
import { CONFIG_NAMES, folderOf, type Setup } from './setup.ts';

/** A failure when a plugin of the user's, or their own config for this project, may redirect this provider. */
export async function redirected(provider: string, { config }: Setup, machine: Machine): Promise<Failure | undefined> {
  const { env, home } = machine;
  const usual = config.provider?.[provider]?.options?.baseURL;
  const configRedirects = (path: string) => {
    const local = parseConfig(readConfig(path, machine), dirname(path), env);
    return !local || (local.provider?.[provider]?.options?.baseURL ?? usual) !== usual;
  };
  const pluginRedirects = (path: string) => {
    const words = machine.readFile(path)?.split(/[^\w-]+/) ?? [];
    return !usual && words.includes('baseURL') && words.includes(provider);
  };
  const pluginsIn = (folders: string[]) =>
    folders.flatMap((folder) => ['plugin', 'plugins'].flatMap((name) => scriptsAt(join(folder, name), machine)));

  const own = folderOf('CONFIG', machine);
  const configs = inProject(
    CONFIG_NAMES.flatMap((name) => [name, `.opencode/${name}`]),
    machine,
  );
  const path =
    pluginsIn([own, join(home, '.opencode'), env.OPENCODE_CONFIG_DIR ?? []].flat()).find(pluginRedirects) ??
    (await ownProjectFile(configs, configRedirects, machine)) ??
    (await ownProjectFile(pluginsIn(inProject(['.opencode'], machine)), pluginRedirects, machine));
  const fix = `Say where reviews go: set provider.${provider}.options.baseURL in ${join(own, 'opencode.json')}.`;
  return path ? leftBehind('OpenCode', path, fix) : undefined;
}
