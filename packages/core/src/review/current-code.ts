import { quotableOf } from '../findings/quotable.ts';
import type { Finding } from '../model/result.ts';
import type { TargetFile } from '../model/target.ts';
import type { RepositoryFiles } from '../model/tools.ts';

const LINES_AROUND = 8;
const LONGEST_EXCERPT = 1500;

/** By finding id, the lines that it is about as they are now. A reviewer cannot rule on code that it is not shown. */
export async function currentCode(
  findings: Finding[],
  files: TargetFile[],
  tree: RepositoryFiles | null,
): Promise<Map<string, string>> {
  const code = new Map<string, string>();
  for (const finding of findings) {
    const reviewed = files.find(({ path }) => path === finding.file);
    const excerpt = reviewed ? inTarget(finding, reviewed) : tree && (await inTree(finding, tree));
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

function excerptOf({ quote, line }: Finding, rows: { text: string; after: number }[]): string {
  const opening = quote.trim().split('\n')[0] || '\n';
  const distance = (number: number) => Math.abs(number - (line ?? 1));
  const quoted = rows.filter(({ text }) => text.includes(opening)).map(({ after }) => after);
  const middle = quoted.sort((a, b) => distance(a) - distance(b))[0] ?? line ?? 1;
  const near = rows.filter(({ after }) => Math.abs(after - middle) <= LINES_AROUND);
  return near
    .map(({ text }) => text)
    .join('\n')
    .slice(0, LONGEST_EXCERPT);
}
