import { quotableOf } from '../findings/quotable.ts';
import { NOTEBOOK_REMARK } from '../material/target/notebook.ts';
import type { Finding } from '../model/result.ts';
import type { Target, TargetFile } from '../model/target.ts';
import type { RepositoryFiles } from '../model/tools.ts';

const LINES_AROUND = 8;
const LONGEST_EXCERPT = 1500;

/** By finding id, the lines that it is about as they are now. A reviewer cannot rule on code that it is not shown. */
export async function currentCode(
  findings: Finding[],
  { files, change }: Pick<Target, 'files' | 'change'>,
  tree: RepositoryFiles | null,
): Promise<Map<string, string>> {
  const code = new Map<string, string>();
  const isChange = change.comparison !== undefined;
  for (const finding of findings) {
    const reviewed = files.find(({ path }) => path === finding.file);
    // The material has gaps between its hunks. But a finding in a notebook or a piped diff cites it, not the file.
    const isOwnText = reviewed && (reviewed.remark?.includes(NOTEBOOK_REMARK) || !isChange);
    const excerpt = (!isOwnText && tree && (await inTree(finding, tree))) || (reviewed && inTarget(finding, reviewed));
    if (excerpt) code.set(finding.id, excerpt);
  }
  return code;
}

function inTarget(finding: Finding, { hunks }: TargetFile): string {
  return excerptOf(
    finding,
    quotableOf(hunks).rows.filter(({ removed }) => !removed),
  );
}

async function inTree(finding: Finding, tree: RepositoryFiles): Promise<string | undefined> {
  const { file, evidence } = finding;
  // An unverified path is only the reviewer's word.
  if (file === null || evidence === 'unverified') return undefined;
  const rows = (await tree.read(file))?.split('\n').map((text, index) => ({ text, after: index + 1 }));
  if (rows) return excerptOf({ ...finding, line: Math.min(finding.line ?? 1, rows.length) }, rows);
  return (await tree.lacks(file)) ? '(The file no longer exists.)' : undefined;
}

/** Numbered, around its quote. Where a fix has taken that away, around what stood beside it. */
function excerptOf({ quote, line, frame }: Finding, rows: { text: string; after: number }[]): string {
  const distance = (number: number) => Math.abs(number - (line ?? 1));
  const placesOf = (cited: string) => rows.flatMap(({ text, after }) => (cited && text.includes(cited) ? after : []));
  const neighbours = (frame?.lines ?? []).map((text) => placesOf(text.trim())).filter(({ length }) => length === 1);
  const quoted = placesOf(quote.trim().split('\n')[0] ?? '');
  const places = quoted.length > 0 ? quoted : neighbours.flat();
  const middle = places.sort((a, b) => distance(a) - distance(b))[0] ?? line ?? 1;
  return rows
    .filter(({ after }) => Math.abs(after - middle) <= LINES_AROUND)
    .map(({ text, after }) => `${after} ${text}`)
    .join('\n')
    .slice(0, LONGEST_EXCERPT);
}
