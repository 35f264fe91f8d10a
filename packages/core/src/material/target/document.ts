import { resolve } from 'node:path';
import type { TargetOptions } from '../../config/options.ts';
import { unlessGitFails } from '../../git/git.ts';
import { realPath } from '../../git/root.ts';
import { workingState } from '../../git/working.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { DiffFile, Target, TargetFile } from '../../model/target.ts';
import { digest } from '../../system/digest.ts';
import { splitLines } from '../../system/text.ts';
import { plural } from '../../system/units.ts';
import { NO_CONVENTIONS, readConventions } from './conventions.ts';
import { skipDataInDiff } from './data.ts';
import { parseDiff } from './diff.ts';
import { isNewlyBuilt, isNotebook, skipByName } from './kinds.ts';
import { maskFiles } from './mask-files.ts';
import { addBackground, noteEncodings, sortOut } from './material.ts';
import { dropOutput, NOTEBOOK_REMARK, wholeNotebook } from './notebook.ts';
import { type IsIgnored, readIgnored, readScope } from './rules.ts';
import { showSecretFilesInDiff } from './secret-files.ts';
import { coAuthors } from './signatures.ts';
import { branchSides, projectAt, withOwnersOf } from './surrounding-rules.ts';
import { NO_GIT_NOTE, type ResolvedText, resolveText, WITHHELD_NOTE } from './text.ts';

import { describeDocument } from './versions.ts';

const PIPED_NAME = 'input';
const AROUND_NAME = 'text around the diff';
const SEND_ALL = 'Send the whole diff.';
/** Its id in SHA-1 and in SHA-256. */
const EMPTY_BLOB = /^(e69d|473a)/;
/** More text than this beside a diff is material in its own right. */
const LONGEST_DESCRIPTION = 2000;

/** A file or a text: a diff becomes its files, and anything else is one `whole` file. */
export async function targetFromDocument(options: TargetOptions, context: Context): Promise<Target> {
  const { text, isDiff, values, secretSections, ...resolved } = await resolveText(options, context);
  const { root, tree, label } = resolved;
  const repository = root ? { root, context } : null;
  const [sides, working] = await Promise.all([
    repository && unlessGitFails(branchSides(repository)),
    repository && tree && unlessGitFails(workingState(repository)),
  ]);
  const own = repository ? await projectAt(repository, sides) : undefined;
  const project = await withOwnersOf([options.file, options.against], own, context);
  const name = options.file === undefined ? PIPED_NAME : label;
  const isPipe = options.file === undefined || /^\/(dev|proc)\/(.*fd\/\d+|stdin)$/.test(options.file);
  const lines = splitLines(text);
  const target: Omit<Target, 'change'> = {
    ...resolved,
    thread: isPipe ? null : `file ${realPath(resolve(context.cwd, options.file ?? ''))}`,
    ...(tree && !working && { tree: null, notes: [...resolved.notes, NO_GIT_NOTE] }),
    files: [isNotebook(name) ? notebookFile(name, text) : wholeFile(name, lines)],
    skipped: [],
    maskedFiles: [],
    secrets: resolved.secrets.map((claim) => ({ ...claim, file: claim.file ?? name })),
    project,
  };

  if (isDiff) {
    const isIgnored = repository && sides ? await readIgnored(repository, sides.base) : () => false;
    Object.assign(target, await readDiff(target, lines, { secretSections, values }, isIgnored, options, context));
  } else if (options.path?.length)
    throw new InputError(`--path narrows a change, and ${label} is not a diff. Drop it.`);
  else target.notes.push(...noteEncodings(target.files));
  target.notes.push(...(project?.notes ?? []));
  const { conventions, rulesOf } =
    repository && sides ? await readConventions(repository, sides.base, target.files) : NO_CONVENTIONS;
  const change = describeDocument(target.files, digest(working?.state), rulesOf);
  return addBackground({ ...target, conventions, change }, options.against, values, context);
}

async function readDiff(
  target: Omit<Target, 'change'>,
  lines: string[],
  { secretSections, values }: Pick<ResolvedText, 'secretSections' | 'values'>,
  isIgnored: IsIgnored,
  options: TargetOptions,
  { cwd }: Context,
): Promise<Partial<Target>> {
  const inScope = readScope(options.path, target.root ?? realPath(cwd), cwd);
  const sections = parseDiff(lines);
  const unblanked = new Map(secretSections.map(({ start, file }) => [start, file]));
  const all = sections.map(({ start, file }) => unblanked.get(start) ?? file);
  for (const file of all) {
    file.gap = describeCut(file);
    file.skip = skipByName(file, isIgnored) ?? (file.binary ? 'binary' : undefined);
    file.isExempt = isIgnored(file.path) && isIgnored(file.oldPath);
    if (file.isDisguised) file.skip = 'secret';
    else if (isNewlyBuilt(file)) file.skip ??= 'generated';
    for (const hunk of file.hunks) hunk.lines = hunk.lines.map((line) => line.replace(/^(.)\uFEFF/, '$1'));
  }
  const secrets = [...target.secrets];
  if (unblanked.size > 0) {
    const named = showSecretFilesInDiff(all.filter(inScope));
    const masked = await maskFiles(all.filter(inScope), { named });
    for (const value of masked.values) values.push(value);
    secrets.push(...masked.secrets);
  }
  const byPath = new Map<string, DiffFile>();
  for (const file of all) {
    const key = `${file.skip}\0${file.path}`;
    const earlier = byPath.get(key);
    if (earlier) {
      for (const hunk of file.hunks) earlier.hunks.push(hunk);
      earlier.gap ??= file.gap;
      earlier.newMode = file.newMode ?? earlier.newMode;
      earlier.remark = `changed several times, shown in that order; last ${file.change}`;
    } else byPath.set(key, file);
  }
  const around = [0, ...sections.map(({ end }) => end)].flatMap((end, index) =>
    lines.slice(end, sections[index]?.start),
  );
  const prose = around.join('\n').trim();
  skipDataInDiff([...byPath.values()].filter(inScope));
  for (const file of byPath.values()) if (!file.skip && isNotebook(file.path)) dropOutput(file);
  const announced = [...prose.matchAll(/^ ?(\d+) files? changed, \d+ /gm)].reduce((sum, [, n]) => sum + Number(n), 0);
  const last = [...byPath.values()].at(-1);
  if (last && announced > sections.length)
    last.gap ??= `ends the diff, which holds ${sections.length} of the ${announced} files that it announces. ${SEND_ALL}`;
  const { files, skipped, notes, incomplete } = sortOut([...byPath.values()], inScope, secrets, target.label);

  const isMaterial = prose.length > LONGEST_DESCRIPTION || around.some((line) => /^(\+|@@|-[^- ]|Only in )/.test(line));
  if (isMaterial) {
    files.push(wholeFile(AROUND_NAME, around));
    notes.push(`Some lines belong to no file of the diff. They are reviewed as "${AROUND_NAME}".`);
  }
  const authors = [...prose.matchAll(/^(?:Author|From): +(.+)$/gm)].map(([, name = '']) => name);
  const signers = [...new Set([...authors, ...coAuthors(prose)])];
  const changed = files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines)).filter((line) => line[0] !== ' ');
  return {
    files,
    secrets,
    skipped,
    ...(incomplete && { incomplete }),
    // The list of skipped files tells which are still withheld.
    notes: [...target.notes.filter((note) => !note.startsWith(WITHHELD_NOTE)), ...notes],
    signatures: [...target.signatures, ...signers.map((name) => ({ name, lines: changed.length }))],
    ...(prose && !isMaterial && { description: prose }),
  };
}

function describeCut({ missingLines, hunks, binary, change, oldId, newId }: DiffFile): string | undefined {
  if (missingLines)
    return `is cut short in the diff, which lacks ${plural(missingLines, 'line')} that it announces. ${SEND_ALL}`;
  const isEdited = newId && newId !== oldId && !(change === 'added' && EMPTY_BLOB.test(newId));
  return isEdited && !binary && hunks.length === 0
    ? `is cut short in the diff, after its header. ${SEND_ALL}`
    : undefined;
}

function notebookFile(path: string, text: string): TargetFile {
  return { path, change: 'whole', remark: NOTEBOOK_REMARK, hunks: wholeNotebook(text) };
}

function wholeFile(path: string, lines: string[]): TargetFile {
  return { path, change: 'whole', hunks: [{ oldStart: 0, newStart: 1, lines: lines.map((line) => `+${line}`) }] };
}
