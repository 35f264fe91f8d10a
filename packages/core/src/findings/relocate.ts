import type { Finding } from '../model/result.ts';
import type { Target } from '../model/target.ts';
import type { RepositoryFiles } from '../model/tools.ts';
import { ground } from './ground.ts';

/** Moves earlier findings to where their quotes stand today. `standing` names those whose quote is still there. */
export async function relocate(
  earlier: Finding[],
  target: Pick<Target, 'files' | 'root'>,
  tree: RepositoryFiles | null,
) {
  const standing = new Set<string>();
  const found = await ground(earlier, target, tree, { origin: 'external-only', reviewer: '', seed: '' });
  const read = (path: string | null) => tree?.read(path ?? '');
  const findings: Finding[] = [];
  for (const [index, finding] of earlier.entries()) {
    const now = found[index];
    const isQuoted = now !== undefined && now.evidence !== 'unverified';
    // A line that the change removes can be quoted, but a credential on it is gone.
    const stands =
      finding.origin === 'local'
        ? (await read(finding.file))?.includes(finding.quote)
        : isQuoted && (now.file === finding.file || (await read(finding.file)) === undefined);
    if (stands) standing.add(finding.id);
    findings.push(stands && now?.frame ? { ...finding, file: now.file, line: now.line, frame: now.frame } : finding);
  }
  return { findings, standing };
}
