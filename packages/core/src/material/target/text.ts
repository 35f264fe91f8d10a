import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Artifact } from '@adv-review/adapters/types';
import { encryptedPaths, foldersAbove } from '../../git/filters.ts';
import type { Repository } from '../../git/git.ts';
import { holdsHome, pathInside, realPath, repositoryRoot } from '../../git/root.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Claim } from '../../model/result.ts';
import type { ReviewerView, Target } from '../../model/target.ts';
import { linkedSecrets } from '../../secrets/aliases.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { hasCodeName } from '../../system/file-kinds.ts';
import { listFolder } from '../../system/files.ts';
import { isWithin } from '../../system/folders.ts';
import { cleanText, MAX_TEXT_BYTES, readTextFile, tooLarge } from '../../system/text.ts';
import { classifyText } from './classify.ts';
import { type Scrubbed, scrubText } from './scrub.ts';
import { branchSides } from './surrounding-rules.ts';
import { patchSignatures } from './trailer.ts';

interface TextOptions {
  file?: string;
  text?: string;
  artifact?: Artifact;
  /** Longer input is refused. */
  maxBytes?: number;
}

export interface ResolvedText extends ReviewerView, Pick<Target, 'signatures'>, Pick<Scrubbed, 'secretSections'> {
  /** As it stands, but masked. */
  text: string;
  /** A file's path, from the repository's root if it lies there, or `piped text`. */
  label: string;
  artifact: Artifact;
  isDiff: boolean;
  notes: string[];
  secrets: Claim[];
  /** What was masked. Never print or store these. */
  values: string[];
}

const DIFF_PATH = /(\.(diff|patch|txt|eml|mbox)|(^|[/\\])[^./\\]*)$/i;

export const WITHHELD_NOTE = 'Withheld the contents of secret files';
export const NO_GIT_NOTE = 'Git cannot read this repository, so no reviewer may read its files.';
export const NO_TREE_NOTE = 'The repository holds your home folder, so no reviewer may read its files.';

/** Runs git only to find the files that a filter keeps encrypted. */
export async function resolveText(options: TextOptions, context: Context): Promise<ResolvedText> {
  const { file, maxBytes = MAX_TEXT_BYTES } = options;
  if (file !== undefined && options.text !== undefined) throw new InputError('Give a file or text, not both.');
  const root = repositoryRoot(context.cwd);
  const tree = root && !holdsHome(root, context.env) ? ({ kind: 'live' } as const) : null;
  const path = file === undefined ? undefined : resolve(context.cwd, file);
  const inTree = path && root ? pathInside(root, join(realPath(dirname(path)), basename(path))) : null;
  const name = inTree ?? file;
  if (Buffer.byteLength(options.text ?? '') > maxBytes) throw tooLarge('The input', maxBytes);
  const original = path ? await readNamedFile(path, tree && root, maxBytes, context) : cleanText(options.text ?? '');
  if (!original.trim()) {
    throw new InputError(
      `Nothing to review: ${file ?? 'the input'} is empty. Give a plan, a diff or a prompt.`,
      'nothing-to-review',
    );
  }

  const repository = root && { root, context };
  const findSecret = async (paths: string[]) =>
    repository
      ? secretUnderPlainName(repository, paths, async () => (await branchSides(repository))?.base ?? null)
      : new Set<string>();
  const { text, withheld, values, diffStart, ...found } = await scrubText(original, name ?? null, findSecret);
  const artifact = options.artifact ?? classifyText(text, name);
  // A plan or a test that quotes a diff is no diff.
  const isDiff = diffStart === 0 || (diffStart !== undefined && artifact === 'code' && DIFF_PATH.test(name ?? ''));
  const notes = withheld.length > 0 ? [`${WITHHELD_NOTE}: ${withheld.join(', ')}.`] : [];
  if (values.length > 0) notes.push('Credentials in the text were masked before it was sent.');
  if (root && !tree) notes.push(NO_TREE_NOTE);
  return {
    root,
    tree,
    // A saved diff still holds what was withheld from it.
    closedFiles: withheld.length > 0 && inTree ? [inTree] : [],
    text,
    label: name ?? 'piped text',
    artifact,
    isDiff,
    secretSections: found.secretSections,
    signatures: patchSignatures(original),
    notes,
    secrets: isDiff ? found.addedSecrets : found.secrets,
    values,
  };
}

/** `project` is the folder whose links a branch could have supplied. */
async function readNamedFile(path: string, project: string | null, maxBytes: number, context: Context) {
  const real = realPath(path);
  const isPlain = project && isWithin(project, real) && !relative(project, real).split(sep).includes('.git');
  if (project && !isPlain && real !== path && passesThrough(project, path)) {
    throw new InputError(
      `${path} is a link to ${real}, outside the repository's files. Name that file itself to send it.`,
    );
  }
  const root = repositoryRoot(dirname(real));
  const isHidden = root && (await secretUnderPlainName({ root, context }, [pathInside(root, real) ?? ''])).size > 0;
  if (isHidden || [path, real].some((name) => isSecretFile(name.replaceAll('\\', '/')))) {
    throw new InputError(`${path} is a secret file, and is never sent. Review a copy without the secrets.`);
  }
  return readTextFile(path, maxBytes, hasCodeName(path));
}

function passesThrough(folder: string, path: string): boolean {
  const parent = dirname(path);
  return parent !== path && (isWithin(folder, realPath(parent)) || passesThrough(folder, parent));
}

/** So as not to run git for every text, links are looked for only in the folders above the paths. */
async function secretUnderPlainName(repository: Repository, named: string[], findBase?: () => Promise<string | null>) {
  const { root } = repository;
  const paths = named.filter((path) => pathInside(root, resolve(root, path)) === path && path);
  if (paths.length === 0) return new Set<string>();
  const beside = foldersAbove(paths).flatMap((folder) => listFolder(join(root, folder)).map((name) => folder + name));
  const linked = linkedSecrets(repository, beside, new Set(paths)).filter((path) => paths.includes(path));
  return new Set([...linked, ...(await encryptedPaths(repository, paths, findBase))]);
}
