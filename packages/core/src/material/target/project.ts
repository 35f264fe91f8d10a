// Reads `.adv-review.json` from the base, so that a change cannot write the settings of its own review.
import { join } from 'node:path';
import { readProjectFile } from '../../config/project.ts';
import { type Content, readBlobs } from '../../git/blobs.ts';
import { readFromDisk, statsOf } from '../../git/disk.ts';
import type { Repository } from '../../git/git.ts';
import { type Position, type Revision, short } from '../../git/revisions.ts';
import { realPath } from '../../git/root.ts';
import { versionsIn } from '../../git/versions.ts';
import { PROJECT_FILE, type Project } from '../../model/project.ts';
import type { Comparison } from '../../model/target.ts';
import { oneLine } from '../../system/controls.ts';
import { isWithin } from '../../system/folders.ts';
import { cleanText, decodeBytes } from '../../system/text.ts';

const MAX_BYTES = 20_000;

export type Sides = Pick<Comparison, 'base' | 'to' | 'rulesFrom' | 'trunks'>;

/** The branches whose `without` counts however old the base is. */
export function trunksOf({ trunk, branch }: Position, other?: Revision | null): Sides['trunks'] {
  const distinct = [trunk, other?.id === trunk?.id ? null : other];
  return distinct.flatMap((each) => (each ? { name: each.name, id: each.id, isCheckedOut: each.name === branch } : []));
}

const textOf = (content: Content | null | undefined) => (content ? cleanText(decodeBytes(content.bytes)) : undefined);

function parse(content: Content | null | undefined, where: string) {
  if (!content) return undefined;
  const source = oneLine(`${PROJECT_FILE} ${where}`);
  const { keys, fault } = readProjectFile(textOf(content) ?? '', source);
  const tooLarge = content.size > MAX_BYTES && `${source} is too large: the limit is ${MAX_BYTES / 1000} kB.`;
  const { without = [], ...rest } = keys;
  return { keys: rest, source, without: without.map((name) => ({ name, source })), fault: tooLarge || fault };
}

function readWorking({ root }: Repository): Content | null {
  const path = realPath(join(root, PROJECT_FILE));
  return isWithin(realPath(root), path) ? readFromDisk(path, MAX_BYTES) : null;
}

/** The `base` key at a commit. What is wrong with the file is told once the base is known. */
export async function readBaseKey(repository: Repository, commit: string): Promise<string | undefined> {
  const [content] = await readBlobs(repository, [`${commit}:${PROJECT_FILE}`], MAX_BYTES);
  return parse(content, '')?.keys.base;
}

/** Undefined where no version of the file exists. */
export async function readProject(repository: Repository, sides: Sides): Promise<Project | undefined> {
  const { base, to, rulesFrom = base } = sides;
  const trunks = (sides.trunks ?? []).filter(({ id }) => id !== rulesFrom);
  const commits = [rulesFrom, base, ...trunks.map(({ id }) => id)];
  const last = to === 'working' ? [] : [to === 'index' ? '' : to.treeish];
  const names = [...commits, ...last].map((commit) => `${commit}:${PROJECT_FILE}`);
  const [ruling, before, ...rest] = await readBlobs(repository, names, MAX_BYTES);
  const after = to === 'working' ? readWorking(repository) : rest.pop();
  const where = `in the base (${short(rulesFrom)})`;
  const own = parse(ruling, where) ?? (await findDeadLink(repository, rulesFrom, where));
  // Git follows no link in the index, where one would read as a broken file.
  const isEdited = textOf(before) !== textOf(after) && !(to === 'index' && isLink(repository));
  const onTrunks = trunks.flatMap(({ name, isCheckedOut }, at) => {
    // Where the work is committed straight to the trunk, its version may be the change's own.
    const isOwn = isCheckedOut && isEdited && textOf(rest[at]) === textOf(after);
    return (!isOwn && parse(rest[at], `on ${name}`)) || [];
  });
  const proposed = isEdited ? parse(after, 'as it is changed') : undefined;
  if (!own && !proposed && onTrunks.length === 0) return undefined;

  const isRepaired = (isEdited && !proposed?.fault) || onTrunks.some(({ fault }) => !fault);
  const heard = [own, ...onTrunks, own?.fault ? proposed : undefined];
  const kept = (version: { without: Project['without'] }) =>
    `What could be read of it applies, and leaves out ${version.without.map(({ name }) => name).join(', ') || 'nobody'}.`;
  const faulty = [...(own && isRepaired ? [own] : []), ...onTrunks].filter(({ fault }) => fault);
  return {
    keys: own?.keys ?? {},
    source: own?.source ?? '',
    isEdited,
    without: heard.flatMap((version) => version?.without ?? []),
    ...(own?.fault && !isRepaired && { fault: `${own.fault} Repair the file: the change that does can be reviewed.` }),
    notes: [
      ...faulty.map((version) => `${version.fault} ${kept(version)}`),
      ...(proposed?.fault ? [`${proposed.fault} Once that is in the base, other work cannot be reviewed.`] : []),
    ],
  };
}

const isLink = (repository: Repository) => statsOf(repository, PROJECT_FILE)?.isSymbolicLink();

/** A link into a submodule, or out of the repository, would otherwise read as no file at all. */
async function findDeadLink(repository: Repository, commit: string, where: string) {
  if (!isLink(repository) || !(await versionsIn(repository, commit, [PROJECT_FILE])).get(PROJECT_FILE))
    return undefined;
  const source = `${PROJECT_FILE} ${where}`;
  return { keys: {}, source, without: [], fault: `${source} is a link to something that the commit does not hold.` };
}

/** Where git cannot read the repository, the working folder's file still says who may get nothing. */
export function projectWithoutGit(repository: Repository): Project | undefined {
  const found = parse(readWorking(repository), 'in the working folder');
  return found && { ...found, keys: {}, notes: [] };
}
