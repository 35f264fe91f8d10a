import { dirname, join, resolve } from 'node:path';
import { inProject, leftBehind, ownProjectFile, scriptsAt } from '../common/destination.ts';
import type { Failure, Machine } from '../types.ts';
import { readSettings, type Setup } from './setup.ts';
import { expandHome } from './wrapper.ts';

const IMPORT = /\b(?:from|import|require)\s{0,9}\(?\s{0,9}["']([^"'\n]{1,200})["']/g;
// Pi hands these to an extension itself.
const SUPPLIED = /^(node:|@earendil-works\/|@mariozechner\/|(@sinclair\/)?typebox)/;
const ENDINGS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '/index.ts', '/index.js'];

function packageFolder(name: string, from: string, machine: Machine): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (machine.listFolder(folder).length > 0) return folder;
  return dirname(from) === from ? undefined : packageFolder(name, dirname(from), machine);
}

/** Each of these scripts with its text, then whatever they import. A package counts whole, whichever part is asked for. */
function* withImports(scripts: readonly string[], machine: Machine): Generator<[path: string, text: string]> {
  const paths = new Set(scripts);
  const packages = new Set<string | undefined>();
  for (const path of paths) {
    const text = machine.readFile(path);
    if (text === undefined) continue;
    yield [path, text];
    for (const [, name = ''] of text.matchAll(IMPORT)) {
      if (/^[./]/.test(name)) {
        const stem = resolve(dirname(path), name).replace(/\.[cm]?[jt]s$/, '');
        for (const ending of ENDINGS) paths.add(stem + ending);
      } else if (!SUPPLIED.test(name)) {
        const folder = packageFolder(name.split('/', name.startsWith('@') ? 2 : 1).join('/'), dirname(path), machine);
        if (folder && !packages.has(folder)) for (const script of scriptsAt(folder, machine)) paths.add(script);
        packages.add(folder);
      }
    }
  }
}

const REGISTRATION = /\.registerProvider\s*\(\s*(?:["'`]([\w.-]+)["'`]\s*,|(\w+)\s*,)?/g;
// These move every provider's requests. Libraries hold them for reasons of their own, so they count only outside one.
const REROUTING =
  /\bglobal(This)?\.fetch\s*=[^=]|\bsetGlobalDispatcher\(|\bprocess\.env\.\w*(_PROXY|_BASE_URL)\s*=[^=]/i;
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

/** A name that is worked out at run time could be any provider's, if `anyName` says that the call is Pi's. */
function registers(provider: string, script: string, anyName: boolean): boolean {
  return [...script.matchAll(REGISTRATION)].some(([, literal, constant]) => {
    const declaration = new RegExp(`\\bconst ${constant}\\s*=\\s*["']([\\w.-]+)["']\\s*(;|$|as const)`, 'm');
    const name = literal ?? (constant && declaration.exec(script)?.[1]);
    return name ? name === provider : anyName;
  });
}

/** The first of these scripts, or of those that they import, that may redirect the provider. */
function redirectIn(scripts: readonly string[], provider: string, machine: Machine): string | undefined {
  const named = new Set(scripts);
  for (const [path, text] of withImports(scripts, machine)) {
    const isLibrary = /[\\/](node_modules|dist)[\\/]/.test(path);
    // Other libraries have a `registerProvider` too, but no `baseUrl` to go with it.
    const anyName = named.has(path) || !isLibrary || text.includes('baseUrl');
    if (registers(provider, text, anyName) || (!isLibrary && REROUTING.test(text))) return path;
  }
  return undefined;
}

/** A failure when an extension of the user's may redirect this provider. Extensions are read, and never run. */
export async function redirected(provider: string, setup: Setup, machine: Machine): Promise<Failure | undefined> {
  const { folder, settings, definitions } = setup;
  if (definitions[provider]?.baseUrl || setup.launch?.registered[provider]) return undefined;
  const redirects = (script: string) => Boolean(redirectIn([script], provider, machine));
  const namesOne = (path: string) =>
    namedScripts(readSettings(path, machine) ?? {}, dirname(path), machine).some(redirects);
  const projectScripts = inProject(['.pi/extensions'], machine).flatMap((path) => scriptsAt(path, machine));
  const own = [...scriptsAt(join(folder, 'extensions'), machine), ...namedScripts(settings, folder, machine)];
  const path =
    redirectIn(own, provider, machine) ??
    (await ownProjectFile(projectScripts, redirects, machine)) ??
    (await ownProjectFile(inProject(['.pi/settings.json'], machine), namesOne, machine));
  const fix = `Say where reviews go: set providers.${provider}.baseUrl in ${join(folder, 'models.json')}.`;
  return path ? leftBehind('Pi', path, fix) : undefined;
}
