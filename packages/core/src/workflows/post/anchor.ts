import type { Draft } from '../../forges/forge.ts';
import type { Finding } from '../../model/result.ts';
import type { TargetFile } from '../../model/target.ts';

export type Anchor = Omit<Draft['comments'][number], 'body'>;

/** Where in the diff a finding's comment can sit. A forge may refuse a whole review for one line outside it. */
export function anchorOf({ file, line, quote }: Finding, files: TargetFile[]): Anchor | undefined {
  if (file === null || line === null) return undefined;
  let removed: string | undefined;
  let present: string | undefined;
  for (const { oldStart, newStart, lines } of files.find(({ path }) => path === file)?.hunks ?? []) {
    let [before, after] = [oldStart, newStart];
    for (const text of lines) {
      if (text[0] === '-' && before === line) removed = text;
      if (text[0] !== '-' && after === line) present = text;
      if (text[0] !== '+') before++;
      if (text[0] !== '-') after++;
    }
  }
  const isQuoted = (text = '') => {
    const code = text.slice(1).trim();
    return code !== '' && quote.trim() !== '' && (quote.includes(code) || code.includes(quote.trim()));
  };
  if (removed && !isQuoted(present) && (isQuoted(removed) || (!quote.trim() && !present))) {
    return { path: file, line, side: 'old' };
  }
  return present === undefined ? undefined : { path: file, line, side: 'new' };
}
