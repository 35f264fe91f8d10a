import { dirname, isAbsolute, join } from 'node:path';
import * as z from 'zod/mini';
import { inProject, leftBehind, ownProjectFile, readConfig, scriptsAt } from '../common/destination.ts';
import { parseJson } from '../common/json.ts';
import type { Failure, Machine } from '../types.ts';
import { CONFIG_NAMES, folderOf, parseConfig, pluginsOf, type Setup } from './setup.ts';

const Manifest = z.object({ dependencies: z.record(z.string(), z.unknown()) });
// They speak of every provider's address, and change none.
const SDK = /^(@opencode-ai\/|@ai-sdk\/|@anthropic-ai\/|(ai|openai|zod|effect)$)/;

/** The scripts of a plugin that a config lists. For one from npm, those of its dependencies too. */
function scriptsOf(plugin: string, machine: Machine): string[] {
  const path = plugin.startsWith('file://') ? decodeURI(plugin.replace(/^file:\/\/(\/(?=\w:))?/, '')) : plugin;
  if (isAbsolute(path)) return scriptsAt(path, machine);
  const cache = folderOf('CACHE', machine);
  const name = /^@?[^@]*/.exec(plugin)?.[0] ?? '';
  const install = join(cache, 'packages', name === plugin ? `${name}@latest` : plugin);
  // Older versions kept all plugins in one folder.
  return [install, cache].flatMap((folder) => {
    const dependenciesAt = (at: string) =>
      Object.keys(parseJson(machine.readFile(join(at, 'package.json')), Manifest)?.dependencies ?? {});
    const packageAt = (each: string) => join(folder, 'node_modules', each);
    const packages = new Set([name, ...(folder === install ? dependenciesAt(install) : [])]);
    for (const each of packages) {
      for (const dependency of dependenciesAt(packageAt(each))) if (!SDK.test(dependency)) packages.add(dependency);
    }
    return [...packages].flatMap((each) => scriptsAt(packageAt(each), machine));
  });
}

/** A failure when a plugin of the user's, or their own config for this project, may redirect this provider. */
export async function redirected(
  provider: string,
  { config, plugins }: Setup,
  machine: Machine,
): Promise<Failure | undefined> {
  const { env, home } = machine;
  const usual = config.provider?.[provider]?.options?.baseURL;
  const words = ['baseURL', provider.replace(/\W/g, '\\$&')].map((word) => new RegExp(`(?<![\\w-])${word}(?![\\w-])`));
  const mayRedirect = (scripts: readonly string[]) => {
    const texts = scripts.map((path) => machine.readFile(path) ?? '');
    return words.every((word) => texts.some((text) => word.test(text)));
  };
  const pluginRedirects = (path: string) => !usual && mayRedirect([path]);
  const listedRedirects = (plugin: string) => !usual && mayRedirect(scriptsOf(plugin, machine));
  const configRedirects = (path: string) => {
    const local = parseConfig(readConfig(path, machine), dirname(path), env);
    if (!local) return true;
    return (local.provider?.[provider]?.options?.baseURL ?? usual) !== usual || pluginsOf(local).some(listedRedirects);
  };
  const pluginsIn = (folders: string[]) =>
    folders.flatMap((folder) => ['plugin', 'plugins'].flatMap((name) => scriptsAt(join(folder, name), machine)));

  const own = folderOf('CONFIG', machine);
  const names = CONFIG_NAMES.flatMap((name) => [name, `.opencode/${name}`]);
  const configs = inProject(names, machine);
  const path =
    pluginsIn([own, join(home, '.opencode'), env.OPENCODE_CONFIG_DIR ?? []].flat()).find(pluginRedirects) ??
    plugins.find(listedRedirects) ??
    (await ownProjectFile(configs, configRedirects, machine)) ??
    (await ownProjectFile(pluginsIn(inProject(['.opencode'], machine)), pluginRedirects, machine));
  const fix = `Say where reviews go: set provider.${provider}.options.baseURL in ${join(own, 'opencode.json')}.`;
  return path ? leftBehind('OpenCode', path, fix) : undefined;
}
