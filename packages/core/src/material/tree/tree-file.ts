import { lstat, readFile, realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Tree } from '@adv-review/adapters/types';
import type { Target } from '../../model/target.ts';
import { isSecretFile } from '../../secrets/files.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { decodeText } from '../../system/text.ts';

const MAX_BYTES = 2_000_000;
/** Out of the tree or into `.git`, also in the spellings of Windows: backslashes, drives and streams. */
const OUT_OF_BOUNDS = /^\/|(?:^|\/)(?:\.\.|\.git)(?:\/|$)|[\\:]/i;

/**
 * A text file of the tree, masked and with LF line ends. The path may come from a model or a piped diff. Undefined
 * for what is missing, binary, too large, behind a link, secret or denied. With `evenIfMasked`, a file that is
 * denied by name, for a secret in it, is read too.
 */
export async function readTreeFile(
  tree: Tree & Pick<Target, 'fingerprints'>,
  path: string,
  { evenIfMasked = false } = {},
): Promise<string | undefined> {
  const relative = posix.normalize(path);
  // The file system may not tell cases apart.
  const folded = relative.toLowerCase();
  const isDenied = tree.denied.some((entry) => {
    const denied = entry.toLowerCase();
    return folded.startsWith(`${denied}/`) || (folded === denied && !evenIfMasked);
  });
  if (isDenied || OUT_OF_BOUNDS.test(relative) || isSecretFile(relative)) return undefined;

  const text = await readPlainFile(join(tree.root, relative)).catch(() => undefined);
  return text === undefined ? undefined : (await maskSecrets(text, tree.fingerprints)).text;
}

async function readPlainFile(file: string): Promise<string | undefined> {
  const stats = await lstat(file);
  if (!stats.isFile() || stats.size > MAX_BYTES || (await realpath(file)) !== file) return undefined;
  return decodeText(await readFile(file), file, true);
}
