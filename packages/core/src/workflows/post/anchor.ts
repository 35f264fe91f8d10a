import type { Draft } from '../../forges/forge.ts';
import { numberLines } from '../../git/hunks.ts';
import type { Finding } from '../../model/result.ts';
import type { TargetFile } from '../../model/target.ts';

export type Anchor = Omit<Draft['comments'][number], 'body'>;

/** Where in the diff a finding's comment can sit. A forge may refuse a whole review for one line outside it. */
export function anchorOf({ file, line, quote }: Finding, files: TargetFile[]): Anchor | undefined {
  if (file === null || line === null) return undefined;
  const hunks = files.find(({ path }) => path === file)?.hunks ?? [];
  const cited = hunks.flatMap(numberLines).flatMap((each) => (each.number === line ? each.line : []));
  const removed = cited.findLast((text) => text[0] === '-');
  const present = cited.findLast((text) => text[0] !== '-');
  const isQuoted = (text = '') => {
    const code = text.slice(1).trim();
    return code !== '' && quote.trim() !== '' && (quote.includes(code) || code.includes(quote.trim()));
  };
  if (removed && !isQuoted(present) && (isQuoted(removed) || (!quote.trim() && !present))) {
    return { path: file, line, side: 'old' };
  }
  return present === undefined ? undefined : { path: file, line, side: 'new' };
}
