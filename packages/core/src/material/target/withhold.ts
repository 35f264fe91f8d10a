import type { DiffFile } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { parseDiff, type Section } from './diff.ts';

export function touchesSecretFile({ path, oldPath }: Pick<DiffFile, 'path' | 'oldPath'>): boolean {
  return isSecretFile(path) || (oldPath !== path && isSecretFile(oldPath));
}

/** Which of a diff's paths are secret, though their names do not say so. */
export type FindSecret = (paths: string[]) => Promise<Set<string>>;

/** One file's part of a text. `blank` removes its content, line for line and in place. */
interface Part extends Pick<DiffFile, 'path' | 'oldPath'> {
  blank: () => void;
}

type Write = (at: number, line: string) => unknown;

const WITHHELD = '[withheld: secret file]';
const MARGIN = /^[ \t>|]+(?=diff -|--- \S)/;
const NORMAL_RANGE = /^\d+(,\d+)?[acd]\d+(,\d+)?$/;

/** Blanks the content of the secret files in each diff among the lines. `disguised` are those that `findSecret` named. */
export async function withholdSecretFiles(lines: string[], sections: Section[], findSecret?: FindSecret) {
  const parts = [...partsOf(lines, sections), ...quotedParts(lines, sections)];
  const found = await findSecret?.([...new Set(parts.flatMap(({ path, oldPath }) => [path, oldPath]))]);
  const secret = parts.filter((part) => touchesSecretFile(part) || found?.has(part.path) || found?.has(part.oldPath));
  for (const { blank } of secret) blank();
  return { withheld: secret.map(({ path }) => path), disguised: found ?? new Set<string>() };
}

function partsOf(lines: string[], sections: Section[], write: Write = (at, line) => lines.splice(at, 1, line)): Part[] {
  const unified = sections.map((section, index) => ({
    ...section.file,
    blank: () => withhold(lines, section, sections[index + 1]?.start ?? lines.length, write),
  }));
  return [...unified, ...olderParts(lines, write)];
}

/** Diffs that are indented or quoted, as in a Markdown list, an e-mail or `git log --graph`. */
function quotedParts(lines: string[], sections: Section[]): Part[] {
  const rest = [...lines];
  for (const { start, end } of sections) rest.fill('', start, end);
  const runs: { start: number; margin: string }[] = [];
  for (const [start, line] of rest.entries()) {
    const margin = MARGIN.exec(line)?.[0];
    // One space more is a line of context in the diff that is under way.
    const last = runs.at(-1)?.margin;
    if (margin && margin !== last && !(margin === `${last} ` && !line.includes('diff --git ')))
      runs.push({ start, margin });
  }
  return runs.flatMap(({ start, margin }, index) => {
    const run = rest.slice(start, runs[index + 1]?.start);
    const inner = run.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : ''));
    return partsOf(
      inner,
      parseDiff(inner),
      (at, line) => run[at]?.startsWith(margin) && lines.splice(start + at, 1, margin + line),
    );
  });
}

/** What `diff -r` and `diff -c` print. */
function olderParts(lines: string[], write: Write): Part[] {
  return lines.flatMap((line, start) => {
    const next = lines[start + 1] ?? '';
    let names: string[];
    if (line.startsWith('diff ') && NORMAL_RANGE.test(next))
      names = line.match(/"[^"]*"|'[^']*'|\S+/g)?.slice(-2) ?? [];
    else if (line.startsWith('*** ') && lines[start + 2]?.startsWith('*'.repeat(15)))
      names = [line, next].map((name) => name.slice(4).split('\t')[0] ?? '');
    else return [];
    const [oldPath = '', path = ''] = names.map((name) => name.replace(/^["']|["']$/g, '').replace(/^[ab]\//, ''));
    const blank = () => {
      for (let at = start + 2; /^([<>!+\- ] |[<>!+-]$|\\|\d|---|\*{4}|\*{3} \d)/.test(lines[at] ?? ''); at++) {
        if (/^[<>!+\- ] /.test(lines[at] ?? '')) write(at, `${lines[at]?.[0]} ${WITHHELD}`);
      }
    };
    return { path, oldPath, blank };
  });
}

function withhold(lines: string[], { start, body, end }: Section, nextFile: number, write: Write): void {
  const payload = start + lines.slice(start, body).indexOf('GIT binary patch');
  if (payload > start) for (let at = payload + 1; at < body; at++) write(at, '');
  for (let at = body; at < nextFile; at++) {
    const line = lines[at] ?? '';
    // A line such as `[snip]` ends a hunk, but not the file.
    if (at >= end && /^(```|~~~|-- ?$|$)/.test(line)) break;
    if (at >= end && !/^([-+ @]|[\w.]+=)/.test(line)) continue;
    // After a hunk's range, git repeats a line of the file.
    write(at, /^@@+[-+\d, ]*@*/.exec(line)?.[0] ?? (/^[-+]/.exec(line)?.[0] ?? ' ') + WITHHELD);
  }
}
