// Changes to the user's files: worked out first, then written together or not at all.
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { statsOf } from '../../git/disk.ts';
import { asFields, gitFields, type Repository } from '../../git/git.ts';
import { realPath, repositoryRoot } from '../../git/root.ts';
import { parseDiff } from '../../material/target/diff.ts';
import { InputError } from '../../model/context.ts';
import type { Proof } from '../../model/result.ts';
import type { DiffFile } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { digest } from '../../system/digest.ts';
import { cleanText, decodeBytes, encodeLike, splitLines } from '../../system/text.ts';
import { applyHunks, hasBlindHunk, MASK } from './hunks.ts';

export interface Edit {
  path: string;
  /** Null where there is no such file. */
  before: Buffer | null;
  after: Buffer | null;
  mode?: number;
}

export const refuse = (cause: string) => new InputError(`Nothing was changed: ${cause}`);

export function noLongerFits(paths: string[], advice = 'Review it again, for a new one.'): InputError {
  const verb = paths.length > 1 ? 'have' : 'has';
  return refuse(`${paths.join(', ')} ${verb} changed since the run, and the patch no longer fits. ${advice}`);
}

/** `isStale`: the target has changed since the reviewer saw it. */
export function editsOfRevision(folder: Repository, revision: string, isStale: boolean): Edit[] {
  const files = parseDiff(splitLines(cleanText(revision))).map(({ file }) => file);
  if (files.length === 0) throw refuse('what the reviewer suggested is not a patch. Make its changes by hand.');
  const edits = new Map<string, Edit>();
  const editOf = (path: string) => edits.set(path, edits.get(path) ?? openFile(folder, path)).get(path) as Edit;
  const misfits = files.flatMap((file) => {
    const [source, edit] = [editOf(file.change === 'renamed' ? file.oldPath : file.path), editOf(file.path)];
    const text = isStale && hasBlindHunk(file) ? undefined : revisedText(file, source.after);
    if (text === undefined || (source !== edit && edit.after)) return source.path;
    const after = file.change === 'deleted' ? null : encodeLike(text, source.after);
    source.after = null;
    Object.assign(edit, { after, mode: modeAfter(file, source.mode) });
    return [];
  });
  if (misfits.length > 0 && isStale) throw noLongerFits([...new Set(misfits)]);
  if (misfits.length > 0)
    throw refuse(`the reviewer's patch does not match ${[...new Set(misfits)].join(', ')}. Make its changes by hand.`);
  return [...edits.values()];
}

/** A model makes up the mode in an `index` line, so only a new file or a stated change takes it. */
function modeAfter({ oldMode, newMode }: DiffFile, mode: number | undefined): number | undefined {
  const isExecutable = newMode === '100755';
  if (mode === undefined) return isExecutable ? 0o755 : undefined;
  return oldMode && newMode && oldMode !== newMode ? withExecutable(mode, isExecutable) : mode;
}

/** Nobody who could not read the file gains anything. */
const withExecutable = (mode: number, isExecutable: boolean) =>
  isExecutable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;

function revisedText(file: DiffFile, bytes: Buffer | null): string | undefined {
  if (file.binary || (file.newMode && !file.newMode.startsWith('100')))
    throw refuse(`the patch makes ${file.path} a link or a binary file. Make its changes by hand.`);
  if (file.hunks.some(({ lines }) => lines.some((row) => row[0] === '+' && MASK.test(row)))) throw holdsMask(file.path);
  if ((file.change === 'added') !== (bytes === null)) return undefined;
  const text = applyHunks(bytes ? decodeBytes(bytes) : '', file);
  return file.change === 'deleted' && text?.trim() ? undefined : text;
}

export const holdsMask = (path: string) =>
  refuse(
    `the reviewer saw a credential in ${path} masked, and its text would write the mask in its place. Make its changes by hand.`,
  );

export function editsOfTests(repository: Repository, files: Proof['files']): Edit[] {
  const edits = new Map<string, Edit>();
  for (const { path, content } of files) {
    const edit = { ...openFile(repository, path), after: Buffer.from(content), mode: modeOfScript(content) };
    const other = edits.get(path)?.after ?? edit.before;
    if (other && cleanText(decodeBytes(other)) !== cleanText(content))
      throw refuse(
        `a test would replace ${path}. Leave --tests out; \`adv-review result --json\` has the tests' files.`,
      );
    if (!edit.before) edits.set(path, edit);
  }
  return [...edits.values()];
}

/** As in the sandbox, where its command passed or failed. */
const modeOfScript = (content: string) => (content.startsWith('#!') ? 0o755 : undefined);

/** An edit that changes nothing yet. */
function openFile(folder: Repository, path: string): Edit {
  const isPlain = path === posix.normalize(path) && !/^(\.\.)?(\/|$)|^[a-z]:|\\|\0|(^|\/)\.git[. ]*(\/|$)/i.test(path);
  let existing = join(folder.root, path);
  while (isPlain && !existsSync(existing)) existing = dirname(existing);
  const stats = statsOf(folder, path);
  if (!isPlain || realPath(existing) !== existing || (stats && !stats.isFile()))
    throw refuse(`${JSON.stringify(path)} is no ordinary file inside ${folder.root}.`);
  const before = stats ? readFileSync(join(folder.root, path)) : null;
  return { path, before, after: before, mode: stats?.mode };
}

/** No review would ever read what a model wrote there. */
export async function refuseUnreviewable(repository: Repository, paths: string[]): Promise<void> {
  const isRepository = repositoryRoot(repository.root) === repository.root;
  // After `./`, a leading colon is no pathspec magic.
  const input = asFields(paths.map((path) => `./${path}`));
  const ignored = isRepository
    ? await gitFields(repository, ['check-ignore', '-z', '--stdin'], { input, accept: [1] })
    : [];
  const closed = paths.find(isSecretFile) ?? ignored[0]?.slice(2);
  if (closed) throw refuse(`the patch writes to ${closed}, a secret or ignored file that no review reads.`);
}

/** Writes each beside its file first, so that a full disk or a read-only folder is met before anything is replaced. */
export async function writeEdits(root: string, edits: Edit[], alongside?: () => Promise<unknown>): Promise<void> {
  // The file's own name may be as long as a name can be.
  const partial = (path: string) => join(root, dirname(path), `.${digest(path, process.pid)}.partial`);
  const folder = edits.find(({ path }) => edits.some((other) => other.path.startsWith(`${path}/`)));
  if (folder) throw refuse(`${folder.path} would be both a file and a folder.`);
  const made: string[] = [];
  try {
    for (const { path, after, mode } of edits) {
      made.push(mkdirSync(dirname(join(root, path)), { recursive: true }) ?? partial(path));
      writeFileSync(partial(path), after ?? '', { mode });
      if (mode) chmodSync(partial(path), mode);
    }
    await alongside?.();
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    const { code, path } = error as NodeJS.ErrnoException;
    throw path ? refuse(`${dirname(path)} cannot be written (${code}).`) : error;
  }
  for (const { path, after } of edits) {
    renameSync(partial(path), join(root, path));
    if (!after) rmSync(join(root, path));
  }
}
