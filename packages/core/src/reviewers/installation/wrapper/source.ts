import { statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Env, Reviewer } from '@adv-review/adapters/types';
import { realPath } from '../../../git/root.ts';
import { isFile, readIfThere } from '../../../system/files.ts';
import { homeFolder } from '../../../system/folders.ts';

// Each tool's binary has over 100 MB, and a compiled wrapper or shim of the same name a fraction of that.
const SMALLEST_BINARY = 40_000_000;

/** Whether a file is the vendor's own program, as opposed to something that starts it. */
export function isProgram(path: string, { command, program }: Reviewer): boolean {
  const real = realPath(path).replaceAll('\\', '/');
  if (real.includes(`/node_modules/${program?.package}/`)) return true;
  // Claude Code's installer names the binary by its version alone.
  const name = /^\d/.test(basename(real)) ? real : basename(real);
  if (!new RegExp(`(?<![a-z])${command}(?![a-z])`, 'i').test(name)) return false;
  return (statSync(real, { throwIfNoEntry: false })?.size ?? 0) >= SMALLEST_BINARY;
}

export function isInterpreter(path: string): boolean {
  return /^-?(\w{0,3}sh|busybox|node(js)?|bun|deno|python|perl|ruby)[\d.]*$/i.test(basename(path));
}

/** What can be told of a command from its text, and that of the scripts which it names. */
export interface WrapperScript {
  text: string;
  /** It speaks of an endpoint, a provider or a folder of settings. */
  mayRedirect: boolean;
  /** It may put another settings file in place for as long as the tool runs. */
  namesSettings: boolean;
  readsFolder: boolean;
  /** It starts the vendor's program by its path, and decides nothing at run time. */
  isFixed: boolean;
}

const LARGEST_SCRIPT = 200_000;
const MOST_SCRIPTS = 20;

const redirectOf = ({ command }: Reviewer) =>
  new RegExp(
    `base_?url|model_provider|--(settings|profile|oss)\\b|${command}_(HOME|CONFIG|CODE_USE_|CODING_AGENT_DIR)`,
    'i',
  );
const SETTINGS = /\b(config\.toml|(settings|opencode)\.json)/;
const FOLDER = /\b(PWD|pwd|(get)?cwd|git|direnv)\b|[\s"']\.\/|\s(-[defrs] +|--settings[ =])["']?[\w.]/;
const DECISION = /\$(\(|\{?(?!HOME\b)[A-Za-z_])|`|&&|\|\||\b(if|case|eval|source|read)\b|(^|[\s;])\.\s|^#!(?!.*sh\b)/m;
const PATH = /"([^"\n]*\/[^"\n]*)"|'([^'\n]*\/[^'\n]*)'|([^\s"'=;()]*\/[^\s"';()]*)/g;
const SOURCED = /(?:^|[\s;])(?:source|\.)\s+["']?([^\s"';]+)/gm;

export function readSource(command: string, reviewer: Reviewer, env: Env): WrapperScript {
  const texts = new Map<string, string>();
  let namesProgram = false;
  let isBinary = false;

  function read(path: string, isSourced: boolean) {
    if (!isAbsolute(path) || texts.has(path) || texts.size >= MOST_SCRIPTS || !isFile(path)) return;
    if (isProgram(path, reviewer)) {
      namesProgram = true;
      return;
    }
    const text = statSync(path).size <= LARGEST_SCRIPT ? (readIfThere(path) ?? '\0') : '\0';
    if (text.includes('\0')) {
      isBinary ||= path === command;
      return;
    }
    if (!isSourced && !text.startsWith('#!') && !/\.([cm]?[jt]s|\w*sh|py)$/.test(path)) return;
    texts.set(path, text);
    const expand = (word: string) =>
      word
        .replace(/^~(?=\/)/, homeFolder(env))
        .replace(/^\$\(dirname [^)]*\)/, dirname(path))
        .replace(/\$\{?(\w+)\}?/g, (_, name: string) => env[name] ?? dirname(path));
    for (const [, word = ''] of text.matchAll(SOURCED)) read(expand(word), true);
    // A quoted path may hold spaces, and a quoted command several paths.
    for (const [, double, single, bare] of text.matchAll(PATH)) {
      const word = double ?? single ?? bare ?? '';
      for (const each of new Set([word, ...word.split(/\s+/)])) read(expand(each), false);
    }
  }

  read(command, true);
  // A wrapper often leaves it to PATH to find the next command of its own name.
  for (const folder of namesProgram ? [] : (env.PATH ?? '').split(delimiter)) {
    read(join(folder, reviewer.command ?? ''), false);
  }
  const text = [...texts.values()].join('\n').replace(/^[ \t]*#(?!!).*/gm, '');
  const choosers = reviewer.program?.keptFlags.filter((flag) => flag.startsWith('--')) ?? [];
  const mayRedirect = redirectOf(reviewer).test(text) || text.split(/[^\w-]+/).some((word) => choosers.includes(word));
  const namesSettings = SETTINGS.test(text);
  const isFixed = namesProgram && !isBinary && !mayRedirect && !DECISION.test(text);
  return { text, mayRedirect, namesSettings, readsFolder: FOLDER.test(text), isFixed };
}
