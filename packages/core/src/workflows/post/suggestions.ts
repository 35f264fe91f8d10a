// The reviewer's patch, as changes that can be committed from a comment.
import type { Dialect, Position } from '../../forges/forge.ts';
import { readBlobs } from '../../git/blobs.ts';
import { unlessGitFails } from '../../git/git.ts';
import { numberLines } from '../../git/hunks.ts';
import { parseDiff } from '../../material/target/diff.ts';
import type { Context } from '../../model/context.ts';
import type { Finding, PullRequest, Result } from '../../model/result.ts';
import type { DiffFile, Hunk, TargetFile } from '../../model/target.ts';
import { fenced } from '../../report/escape.ts';
import type { Material } from '../../store/material.ts';
import { splitLines } from '../../system/text.ts';
import { applyHunks, hasBlindHunk } from '../apply/hunks.ts';
import { positionOf } from './positions.ts';
import { publisherOf } from './public.ts';

const NEARBY_LINES = 3;
/** GitLab replaces no more. */
const MOST_LINES = 100;
const LONGEST = 5000;
const LARGEST_FILE = 2 ** 22;
const PLACEHOLDER = /\[(?:masked|withheld)\b/i;

export interface Suggestion extends Position {
  firstLine: number;
  /** The fence, in the forge's own words. */
  markdown: string;
}

/** New lines in place of those from `first` to `last`. An insertion has `last` before `first`. */
interface Edit {
  path: string;
  first: number;
  last: number;
  lines: string[];
}

/** By finding, the parts of its fix. A fix is offered whole or not at all, since half of one can break the code. */
export async function findSuggestions(
  result: Result & { pr: PullRequest },
  material: Material | undefined,
  dialect: Dialect,
  context: Context,
): Promise<Map<Finding, Suggestion[]>> {
  const { revision, root, pr } = result;
  if (!revision || !root || !material) return new Map();
  const patched = parseDiff(splitLines(revision)).map(({ file }) => file);
  const names = patched.map(({ path }) => `${pr.head}:${path}`);
  const blobs = (await unlessGitFails(readBlobs({ root, context }, names, LARGEST_FILE))) ?? [];
  const publish = publisherOf(root, context.env, material.fingerprints);

  const parts: { owner?: Finding; suggestion?: Suggestion }[] = [];
  for (const [index, file] of patched.entries()) {
    const text = blobs[index]?.bytes.toString() ?? '';
    const reviewed = material.files.find(({ path }) => path === file.path);
    if (file.hunks.length === 0) parts.push({});
    for (const hunk of file.hunks) {
      const edit = editOf(file, hunk, text);
      const placed = edit && reviewed && place(edit, reviewed, splitLines(text));
      const code = placed?.lines.join('\n') ?? '';
      const isVerbatim = !PLACEHOLDER.test(code) && code === (await publish(code, LONGEST));
      const isInert = !dialect.commands || code.search(dialect.commands) < 0;
      const suggestion = placed && isVerbatim && isInert ? suggestionOf(placed, dialect) : undefined;
      parts.push({ owner: edit && nearestTo(edit, result.findings), suggestion });
    }
  }

  // An edit near no finding, such as an import, may be needed by any of them.
  const shared = parts.filter(({ owner }) => !owner);
  const suggestions = new Map<Finding, Suggestion[]>();
  for (const finding of result.findings) {
    const own = parts.filter(({ owner }) => owner === finding);
    const whole = [...own, ...shared].map(({ suggestion }) => suggestion);
    if (own.length > 0 && whole.every((each) => each !== undefined)) suggestions.set(finding, whole);
  }
  return suggestions;
}

function editOf(file: DiffFile, hunk: Hunk, text: string): Edit | undefined {
  const alone = { ...file, hunks: [hunk] };
  const isPlain = file.change === 'modified' && !file.newMode && !hasBlindHunk(alone);
  const revised = isPlain ? applyHunks(text, alone) : undefined;
  if (revised === undefined || revised === text) return undefined;
  const [before, after] = [splitLines(text), splitLines(revised)];
  let [same, sameAtEnd] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (same < shorter && before[same] === after[same]) same++;
  while (same + sameAtEnd < shorter && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd++;
  const lines = after.slice(same, after.length - sameAtEnd);
  return { path: file.path, first: same + 1, last: before.length - sameAtEnd, lines };
}

/** Within one hunk of the pull request, on lines that the reviewer saw as they are: nothing in them was masked. */
function place(edit: Edit, file: TargetFile, real: string[]): (Edit & { position: Position }) | undefined {
  const { first, last, lines } = edit;
  // A suggestion replaces at least one line, and one of only blank lines would be read as a deletion.
  const needsNeighbour = last < first || (lines.length > 0 && lines.join('').trim() === '');
  const choices = needsNeighbour
    ? [
        { ...edit, first: first - 1, lines: [real[first - 2] ?? '', ...lines] },
        { ...edit, last: last + 1, lines: [...lines, real[last] ?? ''] },
      ]
    : [edit];
  for (const choice of choices.filter((each) => each.last - each.first < MOST_LINES)) {
    for (const hunk of file.hunks) {
      const rows = numberLines(hunk).filter(
        ({ line, after }) => /^[+ ]/.test(line) && after >= choice.first && after <= choice.last,
      );
      const end = rows.at(-1);
      const isSeen = rows.every(({ line, after }) => line.slice(1) === real[after - 1]);
      if (end && rows.length === choice.last - choice.first + 1 && isSeen)
        return { ...choice, position: positionOf(file, end) };
    }
  }
  return undefined;
}

function suggestionOf({ first, last, lines, position }: Edit & { position: Position }, dialect: Dialect): Suggestion {
  const block = lines.length > 0 ? fenced(`${lines.join('\n')}\n`) : '```\n```';
  return { ...position, firstLine: first, markdown: block.replace('\n', `${dialect.suggestion(last - first)}\n`) };
}

/** Of equals the first, which is the gravest. */
function nearestTo({ path, first, last }: Edit, findings: Finding[]): Finding | undefined {
  const distance = ({ file, line }: Finding) =>
    file === path && line !== null ? Math.max(first - line, line - last, 0) : Number.POSITIVE_INFINITY;
  return findings.filter((finding) => distance(finding) <= NEARBY_LINES).sort((a, b) => distance(a) - distance(b))[0];
}
