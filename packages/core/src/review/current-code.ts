import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Tree } from '@adv-review/adapters/types';
import { readTreeFile } from '../packing/tree-file.ts';
import type { Finding } from '../result.ts';

const LINES_AROUND = 8;
const LONGEST_EXCERPT = 1500;

/** By finding id, the lines that it is about as they are now. Without them a fix made elsewhere could never be seen. */
export async function currentCode(findings: Finding[], tree: Tree): Promise<Map<string, string>> {
  const code = new Map<string, string>();
  for (const { id, file, line, quote, evidence } of findings) {
    // An unverified path is only the reviewer's word.
    if (file === null || evidence === 'unverified' || tree.denied.includes(file)) continue;
    const lines = (await readTreeFile(tree, file))?.split('\n');
    if (!lines) {
      if (!existsSync(join(tree.root, file))) code.set(id, '(The file no longer exists.)');
      continue;
    }
    const quoted = lines.findIndex((each) => each.includes(quote.trim().split('\n')[0] || '\n'));
    const middle = quoted >= 0 ? quoted : Math.min(line ?? 1, lines.length) - 1;
    const excerpt = lines.slice(Math.max(0, middle - LINES_AROUND), middle + LINES_AROUND + 1).join('\n');
    code.set(id, excerpt.slice(0, LONGEST_EXCERPT));
  }
  return code;
}
