import type { Finding } from '../model/result.ts';
import type { LentTree, Target } from '../model/target.ts';
import { ground } from './ground.ts';

/** Moves earlier findings to where their quotes stand today. `standing` names those whose quote is still there. */
export async function relocate(earlier: Finding[], target: Pick<Target, 'files' | 'root'>, tree: LentTree | null) {
  const standing = new Set<string>();
  const found = await ground(earlier, target, tree, { origin: 'external-only', reviewer: '', seed: '' });
  const findings: Finding[] = [];
  for (const [index, finding] of earlier.entries()) {
    const now = found[index];
    // A line that the change removes can be quoted, but a credential on it is gone.
    const stands =
      finding.origin === 'local'
        ? tree && (await tree.read(finding.file ?? '', { evenIfMasked: true }))?.includes(finding.quote)
        : now?.evidence !== 'unverified' && now?.file === finding.file;
    if (stands) standing.add(finding.id);
    findings.push(stands && now?.frame ? { ...finding, line: now.line, frame: now.frame } : finding);
  }
  return { findings, standing };
}
