import type { DiffFile } from '../../model/target.ts';
import { decodeUtf8 } from '../../system/text.ts';

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const EXTENDED =
  /^(old mode|new mode|new file mode|deleted file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)$/;
const PREFIX = /^[abciwo12]\//;
const NO_FILE = '/dev/null';

export function startsGitHeader(line: string): boolean {
  return /^diff --(git|cc|combined) ./.test(line);
}

export function startsPlainHeader(lines: string[], at: number): boolean {
  return Boolean(lines[at]?.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ') && lines[at + 2]?.startsWith('@@'));
}

/** Reads the header that starts at line `at`. `end` is the first line after it. */
export function readHeader(lines: string[], at: number): { file: DiffFile; end: number } {
  const file: DiffFile = { path: '', oldPath: '', change: 'modified', hunks: [] };
  let end = at;
  let names: [string, string] = ['', ''];
  if (startsGitHeader(lines[at] ?? '')) {
    names = splitNames(lines[end++] ?? '');
    for (let field = EXTENDED.exec(lines[end] ?? ''); field; field = EXTENDED.exec(lines[++end] ?? '')) {
      readField(file, field[1] ?? '', field[2] ?? '');
    }
  }
  if (lines[end]?.startsWith('--- ') && lines[end + 1]?.startsWith('+++ ')) {
    const [before = '', after = ''] = lines.slice(end, end + 2).map((line) => readName(line.slice(4)));
    if (before === NO_FILE) file.change = 'added';
    if (after === NO_FILE) file.change = 'deleted';
    names = [before === NO_FILE ? names[0] : before, after === NO_FILE ? names[1] : after];
    end += 2;
  } else if (/^(Binary files .* differ|GIT binary patch)$/.test(lines[end] ?? '')) {
    file.binary = true;
    end++;
    while (/^((literal|delta) \d+|[A-Za-z][!-~]{5,}|)$/.test(lines[end] ?? ' ')) end++;
  }
  // Under `diff.noprefix` both names are the same, and a leading `a/` is a folder.
  const prefixed = names[0] !== names[1] && names.every((name) => !name || PREFIX.test(name));
  const [before = '', after = ''] = prefixed ? names.map((name) => name.slice(2)) : names;
  file.path ||= after || before;
  file.oldPath ||= before || after;
  return { file, end };
}

function readField(file: DiffFile, key: string, value: string): void {
  if (key === 'old mode' || key === 'deleted file mode') file.oldMode = value;
  if (key === 'new mode' || key === 'new file mode') file.newMode = value;
  if (key === 'new file mode' || key === 'copy to') file.change = 'added';
  if (key === 'deleted file mode') file.change = 'deleted';
  if (key === 'rename to') file.change = 'renamed';
  if (key.endsWith(' from')) file.oldPath = unquote(value);
  if (key.endsWith(' to')) file.path = unquote(value);
  if (key === 'index') {
    const [before, after, mode] = value.split(/\.\.| /);
    if (/[^0]/.test(before ?? '')) file.oldId = before;
    if (/[^0]/.test(after ?? '')) file.newId = after;
    if (mode) file.oldMode = file.newMode = mode;
  }
}

/** Names may hold spaces. Where they differ, later lines of the header name them again. */
function splitNames(line: string): [string, string] {
  const names = line.replace(/^diff --\w+ /, '');
  if (!line.startsWith('diff --git')) return [unquote(names), unquote(names)];
  const middle = names.length >> 1;
  const gap = names[middle] === ' ' ? middle : names.search(/ "?b\/| (?=\S+$)/);
  return [unquote(names.slice(0, gap)), unquote(names.slice(gap + 1))];
}

/** A tab ends a name that holds a space, so any other space at the end is an editor's. */
function readName(field: string): string {
  return unquote(field.includes('\t') ? field.split('\t')[0] : field.trimEnd());
}

/** Undoes git's C-style quoting, whose octal escapes are the bytes of UTF-8. */
function unquote(name = ''): string {
  if (!/^".*"$/s.test(name)) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return decodeUtf8(Buffer.from(bytes, 'latin1'));
}
