import type { Env, Flag } from '@adv-review/adapters/types';

// What shells, version managers and the tools' own launchers set on the way.
const INCIDENTAL =
  /^(PATH|NODE_PATH|NODE|SHLVL|_|PWD|OLDPWD|INIT_CWD|COLOR|EDITOR|LC_CTYPE|__CF_\w+|npm_\w+|\w+_MANAGED_(BY|PACKAGE)_\w+|_*(ASDF|MISE|VOLTA|NODENV|NVM|FNM|PROTO)_\w+)$/;

/** The variables that were set, changed or removed. */
export function changedVariables(given: Env, seen: Env): string[] {
  // A shell drops a variable whose name it could not spell.
  const names = Object.keys({ ...given, ...seen }).filter((name) => /^[A-Za-z_]\w*$/.test(name));
  return names.filter((name) => given[name] !== seen[name] && !INCIDENTAL.test(name));
}

/** The options that were put before, among or after ours. A word that follows no option has an empty name. */
export function addedFlags(given: readonly string[], seen: readonly string[]): Flag[] {
  const ours = new Set(given);
  const flags: Flag[] = [];
  let open: Flag | undefined;
  for (const word of seen) {
    const [, long, short, value] = /^(?:(--[^=]+)(?:=|$)|(-\w)=?)(.+)?$/s.exec(word) ?? [];
    const name = long ?? short;
    if (ours.delete(word)) open = undefined;
    else if (name) {
      open = { name, value };
      flags.push(open);
    } else if (open) open.value ??= word;
    else flags.push({ name: '', value: word });
  }
  return flags;
}
