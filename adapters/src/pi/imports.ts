import { dirname, join, resolve } from 'node:path';
import { scriptsAt } from '../common/destination.ts';
import type { Machine } from '../types.ts';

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
export function* withImports(scripts: readonly string[], machine: Machine): Generator<[path: string, text: string]> {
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
