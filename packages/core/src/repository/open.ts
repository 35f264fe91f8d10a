// Opening costs nothing: git is first asked when something is read, and no process stays behind.
import type { Repository } from '../git/git.ts';
import { unlessGitFails } from '../git/git.ts';
import { holdsHome } from '../git/root.ts';
import { withCopies } from '../git/versions.ts';
import type { Context } from '../model/context.ts';
import type { ReviewedTree, ReviewerView } from '../model/target.ts';
import type { OpenRepository, RepositoryFiles, Tool } from '../model/tools.ts';
import { remembering } from '../system/remembering.ts';
import { Refusal, unlessRefusal } from './entries.ts';
import { type Files, find, openText } from './files.ts';
import { type Edit, Overlay } from './overlay.ts';
import { appliesTo, patchOf, writeEditedTree } from './patches.ts';
import { locate, normalPath } from './paths.ts';
import { Secrets } from './secrets.ts';
import { openState } from './state.ts';
import { editTool } from './tools/edit.ts';
import { historyTool } from './tools/history.ts';
import { listTool } from './tools/list.ts';
import { readTool } from './tools/read.ts';
import { searchTool } from './tools/search.ts';
import type { FilesAt } from './tools/tool.ts';

/** The reviewed state with edits that exist only in memory. Its tools include `edit`, and all of them see the edits. */
export interface EditableCopy extends RepositoryFiles {
  tools: Tool[];
  /** Unmasked. */
  edits(): Edit[];
  /** Returns a function that undoes every edit made after this call. */
  checkpoint(): () => void;
  /** Unmasked, for `git apply`. Empty without edits. */
  patch(): Promise<string>;
  /** Masks a text as a file would be, such as the patch before it is shown. */
  mask(text: string): Promise<string>;
  /** Writes it as a tree object into the folder `objects`. Over the working folder, `start` must be a tree of that. */
  writeTree(objects: string, start?: string): Promise<string>;
}

/** Null where a reviewer may read nothing. */
export function openRepository(view: ReviewerView, context: Context): OpenRepository | null {
  const opened = openView(view, context);
  if (!opened) return null;
  const { repository, tree, filesAt } = opened;
  return { ...readersOf(opened, view, filesAt), applies: (patch) => appliesTo(repository, tree, patch) };
}

export function openCopy(view: ReviewerView, context: Context): EditableCopy | null {
  const opened = openView(view, context);
  if (!opened) return null;
  const { repository, tree } = opened;
  const overlay = new Overlay();
  const filesAt: FilesAt = async (at) => {
    const files = await opened.filesAt(at);
    return at === 'base' ? files : { ...files, top: overlay.over(files.top) };
  };
  const readers = readersOf(opened, view, filesAt);
  return {
    ...readers,
    tools: [...readers.tools, editTool(repository, filesAt, overlay)],
    edits: () => overlay.edits(),
    checkpoint: () => overlay.checkpoint(),
    patch: () => patchOf(repository, overlay.edits()),
    mask: async (text) => (await opened.filesAt()).secrets.mask(text),
    writeTree: (objects, start) => writeEditedTree(repository, tree, overlay.edits(), { objects, start }),
  };
}

interface OpenView {
  repository: Repository;
  tree: ReviewedTree;
  filesAt: FilesAt;
}

function openView(view: ReviewerView, context: Context): OpenView | null {
  const { root, tree, change, objectFolders = [], login } = view;
  if (!root || !tree || holdsHome(root, context.env)) return null;
  const repository = withCopies({ root, context, config: login }, ...objectFolders);
  const secrets = new Secrets(root, view);
  const open = async (state: ReviewedTree): Promise<Files> => {
    return { root, top: await openState(repository, state, secrets), isClosed: secrets.isClosed, secrets };
  };
  const opened: (at: string) => Promise<Files> = remembering(async (at) => {
    if (at !== 'base') return open(tree);
    const treeish = change?.comparison?.base;
    if (!treeish) throw new Refusal('There is no base here. Leave out `at`.');
    // What is secret now was secret then.
    await opened('reviewed');
    return open({ kind: 'snapshot', treeish });
  });
  return { repository, tree, filesAt: (at = 'reviewed') => opened(at) };
}

function readersOf({ repository, tree }: OpenView, { change }: ReviewerView, filesAt: FilesAt) {
  const { root } = repository;
  // The working folder of a stored run may be gone, or no longer a repository.
  const answer = async <T>(work: Promise<T>) =>
    (await unlessRefusal(tree.kind === 'live' ? unlessGitFails(work) : work)) ?? undefined;
  const readers: RepositoryFiles = {
    root,
    read: (path, { at } = {}) =>
      answer(filesAt(at).then(async (files) => (await openText(files, await find(files, path))).shown())),
    async lacks(path) {
      const place = await answer(filesAt().then((files) => locate(files, normalPath(root, path))));
      return place !== undefined && !place.entry;
    },
  };
  const tools = [
    readTool(filesAt, change?.comparison !== undefined),
    searchTool(filesAt),
    listTool(filesAt),
    historyTool(repository, filesAt, change?.head ?? (tree.kind === 'snapshot' ? tree.treeish : 'HEAD')),
  ];
  return { ...readers, tools };
}
