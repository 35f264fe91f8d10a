import { dirname, join, resolve } from 'node:path';
import { inProject, leftBehind, ownProjectFile, scriptsAt } from '../common/destination.ts';
import type { Failure, Machine } from '../types.ts';
import { expandHome, readSettings, type Setup } from './setup.ts';

const REGISTRATION = /\.registerProvider\s*\(\s*(?:["'`]([\w.-]+)["'`]\s*,|(\w+)\s*,)?/g;
const GIT_SOURCE =
  /^(?:git:(?!\/\/)|(?=\w+:\/\/))(?:\w+:\/\/)?(?:[^@/]+@)?([^:/]+)(?::\d+)?[:/]([^@#]+?)(?:\.git)?(?:[@#].*)?$/;

/** Where Pi keeps a package that the settings in `folder` name. */
function placesOf(source: string, folder: string, machine: Machine): string[] {
  const name = /^npm:(@?[^@]+)/.exec(source)?.[1];
  // Older versions installed packages globally, as Pi itself is.
  const global = /^.*?node_modules/.exec(machine.executable ?? '') ?? [];
  if (name) return [join(folder, 'npm', 'node_modules'), ...global].map((modules) => join(modules, name));
  const [, host, path = ''] = GIT_SOURCE.exec(source) ?? [];
  return [host ? join(folder, 'git', host, path) : resolve(folder, expandHome(source, machine))];
}

/** The scripts of the extensions and packages that the settings in `folder` name. */
function namedScripts({ extensions, packages }: Setup['settings'], folder: string, machine: Machine): string[] {
  const sources = [
    ...(extensions ?? []).filter((entry) => !/^[!-]/.test(entry)).map((entry) => entry.replace(/^\+|[^/]*\*.*/g, '')),
    ...(packages ?? []).flatMap((entry) => {
      if (typeof entry === 'string') return entry;
      return entry.extensions?.length === 0 ? [] : entry.source;
    }),
  ];
  const places = sources.filter(Boolean).flatMap((source) => placesOf(source, folder, machine));
  return places.flatMap((place) => scriptsAt(place, machine));
}

/** A name that is worked out at run time could be any provider's. */
function registers(provider: string, script: string): boolean {
  return [...script.matchAll(REGISTRATION)].some(([, literal, constant]) => {
    const declaration = new RegExp(`\\bconst ${constant}\\s*=\\s*["']([\\w.-]+)["']\\s*(;|$|as const)`, 'm');
    const name = literal ?? (constant && declaration.exec(script)?.[1]);
    return !name || name === provider;
  });
}

/** A failure when an extension of the user's may redirect this provider. Extensions are read, and never run. */
export async function redirected(provider: string, setup: Setup, machine: Machine): Promise<Failure | undefined> {
  const { folder, settings, definitions } = setup;
  if (definitions[provider]?.baseUrl) return undefined;
  const redirects = (script: string) => registers(provider, machine.readFile(script) ?? '');
  const namesOne = (path: string) =>
    namedScripts(readSettings(path, machine) ?? {}, dirname(path), machine).some(redirects);
  const projectScripts = inProject(['.pi/extensions'], machine).flatMap((path) => scriptsAt(path, machine));
  const path =
    [...scriptsAt(join(folder, 'extensions'), machine), ...namedScripts(settings, folder, machine)].find(redirects) ??
    (await ownProjectFile(projectScripts, redirects, machine)) ??
    (await ownProjectFile(inProject(['.pi/settings.json'], machine), namesOne, machine));
  const fix = `Say where reviews go: set providers.${provider}.baseUrl in ${join(folder, 'models.json')}.`;
  return path ? leftBehind('Pi', path, fix) : undefined;
}
