import { isSecretFile } from '../secrets/files.ts';
import { parseDiff, type Section } from './diff.ts';
import type { DiffFile } from './types.ts';

export function touchesSecretFile({ path, oldPath }: DiffFile): boolean {
  return isSecretFile(path) || (oldPath !== path && isSecretFile(oldPath));
}

/** Blanks the content of a diff's secret files, line for line and in place, and returns their paths. */
export function withholdSecretFiles(lines: string[], sections: Section[]): string[] {
  return sections.flatMap((section, index) => {
    if (!touchesSecretFile(section.file)) return [];
    withhold(lines, section, sections[index + 1]?.start ?? lines.length);
    return section.file.path;
  });
}

/** The same for a diff that is indented or quoted, as in a Markdown list or an e-mail. */
export function withholdInQuotedDiff(lines: string[]): string[] {
  const margin = /^[ \t>]+(?=diff --git |--- \S)/m.exec(lines.join('\n'))?.[0];
  if (!margin) return [];
  const inner = lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : ''));
  const paths = withholdSecretFiles(inner, parseDiff(inner));
  for (const [at, line] of lines.entries()) if (line.startsWith(margin)) lines[at] = margin + inner[at];
  return paths;
}

function withhold(lines: string[], { start, body, end }: Section, nextFile: number): void {
  const payload = start + lines.slice(start, body).indexOf('GIT binary patch');
  if (payload > start) lines.fill('', payload + 1, body);
  for (let at = body; at < nextFile; at++) {
    const line = lines[at] ?? '';
    // A line such as `[snip]` ends a hunk, but not the file.
    if (at >= end && /^(```|~~~|-- ?$|$)/.test(line)) break;
    if (at >= end && !/^([-+ @]|[\w.]+=)/.test(line)) continue;
    // After a hunk's range, git repeats a line of the file.
    lines[at] = /^@@+[-+\d, ]*@*/.exec(line)?.[0] ?? `${/^[-+]/.exec(line)?.[0] ?? ' '}[withheld: secret file]`;
  }
}
