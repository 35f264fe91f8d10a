import { UNKNOWN_VENDOR } from '@adv-review/adapters/common/vendors';
import type { Vendor } from '@adv-review/adapters/types';
import type { Target } from '../../model/target.ts';
import { digest } from '../../system/digest.ts';
import { cleanText } from '../../system/text.ts';

const TRAILER = /^Co-authored-by: ([\w-]+) <adv-review-([\da-f]+)>\n\n(?=diff --git )/gm;

const sealOf = (patch: string) => digest(cleanText(patch).trimEnd()).slice(0, 12);

/** Names the vendor that wrote a patch, on a line that `git apply` passes over. */
export function signPatch(patch: string, vendor: Vendor): string {
  return vendor === UNKNOWN_VENDOR ? patch : `Co-authored-by: ${vendor} <adv-review-${sealOf(patch)}>\n\n${patch}`;
}

/** The writers of signed patches in a text. One is the sole author only while the text is its patch, unedited. */
export function patchSignatures(text: string): Target['signatures'] {
  return [...text.matchAll(TRAILER)].map(({ 0: line, 1: name = '', 2: seal, index }) => ({
    name,
    lines: 0,
    sole: index === 0 && seal === sealOf(text.slice(line.length)),
  }));
}
