import ignore from 'ignore';
import { readBlobs } from '../../git/blobs.ts';
import type { Repository } from '../../git/git.ts';
import { cleanText, decodeBytes } from '../../system/text.ts';

/** What a repository may tell a review. */
export interface Rules {
  guidelines?: string;
  isIgnored: (path: string) => boolean;
}

export const RULE_FILES = ['REVIEW.md', '.reviewignore'];
export const NO_RULES: Rules = { isIgnored: () => false };

/** From the base, so that a change cannot rewrite the rules of its own review. */
export async function readRules(repository: Repository, base: string): Promise<Rules> {
  const names = RULE_FILES.map((name) => `${base}:${name}`);
  const [guidelines, patterns] = (await readBlobs(repository, names)).map((blob) =>
    blob ? cleanText(decodeBytes(blob.bytes)) : '',
  );
  return {
    ...(guidelines?.trim() && { guidelines }),
    isIgnored: patterns ? matchPatterns(patterns) : NO_RULES.isIgnored,
  };
}

/** The patterns are those of `.gitignore`. */
export function matchPatterns(patterns: string | string[]): (path: string) => boolean {
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path) => path !== '' && matcher.ignores(path);
}
