import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { git, type Repository, unlessGitFails } from '../../git/git.ts';
import type { Tool } from '../../model/tools.ts';
import { MASK } from '../../secrets/mask.ts';
import { decodeBytes, encodeLike } from '../../system/text.ts';
import { MAX_FILE_BYTES, Refusal } from '../entries.ts';
import { type Files, isVisible, openText, otherSpelling, type TextFile } from '../files.ts';
import type { Overlay } from '../overlay.ts';
import { locate, normalPath, type Place } from '../paths.ts';
import { exposesValue, replaceIn } from './replace.ts';
import { defineTool, type FilesAt, optionalText } from './tool.ts';

const MAX_EDITED_BYTES = 50_000_000;

const fields = { path: z.string(), old: optionalText, new: optionalText, delete: z.optional(z.boolean()) };
type Request = z.infer<z.ZodMiniObject<typeof fields>>;

export function editTool(repository: Repository, filesAt: FilesAt, overlay: Overlay): Tool {
  async function edit({ path: given, old, new: text, delete: deletes }: Request, signal: AbortSignal) {
    if (deletes ? text : text === undefined) throw new Refusal('Give either `new` or `delete`.');
    if (deletes && old) throw new Refusal('`delete` removes the whole file. To remove `old`, give an empty `new`.');
    const files = await filesAt();
    const path = normalPath(files.root, given);
    const file = await openToEdit(files, path, Boolean(deletes || old));
    if (!file && !overlay.has(path) && (await isIgnored(repository, path)))
      throw new Refusal('Git ignores that path, so it cannot be written.');

    const was = { text: file ? decodeBytes(file.bytes) : '', shown: (await file?.shown()) ?? '' };
    if (old === '' && was.shown && !deletes)
      throw new Refusal('`old` is empty. Leave it out to replace the whole file.');
    const now = deletes ? undefined : replaceIn(was, old || undefined, text ?? '');
    if (now && (await exposesValue(was, now)))
      throw new Refusal(
        'After that, a masked value would no longer be known as a credential. Keep its name, or remove it.',
      );
    const before = file?.bytes ?? null;
    if (now && before && !encodeLike(was.text, before).equals(before))
      throw new Refusal('That file is in an encoding that an edit would damage.');
    const after = now ? encodeLike(now.text, before) : null;
    if (after && (after.length > MAX_FILE_BYTES || overlay.bytes + after.length > MAX_EDITED_BYTES))
      throw new Refusal('That is too much text.');
    // After a failed attempt, the edits are undone. A late one must not follow.
    signal.throwIfAborted();
    overlay.set({ path, mode: file?.mode ?? '100644', before, after, shown: now?.shown ?? '' });

    const done = deletes ? 'Deleted.' : file ? 'Edited.' : 'Created.';
    const copiesMask = MASK.test(text ?? '') && !MASK.test(was.shown);
    return { text: copiesMask ? `${done} A [masked …] in it is only that text, and not the value.` : done };
  }

  const inTurn = pLimit(1);
  return defineTool({
    name: 'edit',
    description: 'Replace the one place where a file has `old` by `new`. Without `old`, write the whole file.',
    isReadOnly: false,
    input: fields,
    doing: ({ path }) => `editing ${path}`,
    run: (request, signal) => inTurn(() => edit(request, signal)),
  });
}

/** Undefined for a file that may be made. */
async function openToEdit(files: Files, path: string, mustExist: boolean): Promise<TextFile | undefined> {
  const place = await locate(files, path);
  const { entry } = place;
  if (place.isApart) throw new Refusal('A submodule or a dependency cannot be edited.');
  if (place.path !== path) throw new Refusal('That path passes through a link. Edit the file under its own name.');
  if (isVisible(entry)) {
    const file = await openText(files, { ...place, entry });
    if (file.isInLfs) throw new Refusal('That file is in Git LFS, and cannot be edited.');
    return file;
  }
  if (mustExist) throw new Refusal('There is no such file. To make it, give only `path` and `new`.');
  await checkNewPath(place);
  return undefined;
}

/** The patch must apply on any system. */
async function checkNewPath(place: Place): Promise<void> {
  if (place.last.kind !== 'folder') throw new Refusal('A file stands where that path needs a folder.');
  if (place.missing.some((name) => /[\p{Cc}\p{Cs}]/u.test(name) || Buffer.byteLength(name) > 255))
    throw new Refusal('No file can have that name.');
  if (await otherSpelling(place)) throw new Refusal('A name there differs from this one only by case. Use list.');
}

/** No later review would see such a file, and one of the user's may be in its place. */
async function isIgnored(repository: Repository, path: string): Promise<boolean> {
  // After `./`, a leading colon is no pathspec magic.
  const check = git(repository, ['check-ignore', '-z', '--stdin'], { input: `./${path}\0`, accept: [1] });
  return Boolean(await unlessGitFails(check));
}
