import { isAbsolute, relative } from 'node:path';
import type { Call, Machine, Tree } from '../types.ts';
import { privatePaths } from './settings.ts';

const READ_TOOLS = ['Read', 'Grep', 'Glob'];
const WRITE_TOOLS = ['Edit', 'Write'];
const WEB_TOOLS = ['WebSearch', 'WebFetch'];

export function toolsFor({ tree, write, search }: Call): string[] {
  if (!tree) return search ? WEB_TOOLS : [];
  return write ? [...READ_TOOLS, ...WRITE_TOOLS] : READ_TOOLS;
}

/** `--restricted` already holds the file tools to the working folder. A rule for Read binds Grep and Glob too. */
export function permissionsFor({ tree, write, search }: Call, machine: Machine) {
  if (!tree) return { allow: search ? WEB_TOOLS : [] };
  const patterns = denyPatterns(tree, machine);
  const deny = (write ? ['Read', 'Edit'] : ['Read']).flatMap((tool) => patterns.map((each) => `${tool}(${each})`));
  return { allow: write ? ['Edit(./**)'] : [], deny };
}

function denyPatterns({ root, denied, secretNames }: Tree, machine: Machine): string[] {
  const own = privatePaths(machine)
    .map((path) => relative(root, path).replaceAll('\\', '/'))
    .filter((path) => path && !path.startsWith('../') && !isAbsolute(path));
  // A Mac opens the same file by its composed and its decomposed name.
  const literals = [...denied, ...own].flatMap((path) => [path, path.normalize('NFC'), path.normalize('NFD')]);
  return [...['.git', ...secretNames].map((name) => `**/${name}`), ...new Set(literals.map(asPattern))];
}

/** `app/[id]/page.js` as it stands is a pattern that misses that very file. Spaces and commas split a rule. */
function asPattern(path: string): string {
  // `?` is one byte to Grep and one character to Read, so it can stand only for ASCII.
  return `./${path.replace(/[^\w./\u0080-\uffff-]/g, '?').replace(/\s/g, '*')}`;
}
