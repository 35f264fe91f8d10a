import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { type Change, changeSchema } from '../model/change.ts';
import type { Target } from '../model/target.ts';
import { load, save } from '../system/files.ts';
import { runPath } from './runs.ts';

/** What a run reviewed, masked. A host's quotes are checked against it. Format 1 has no `change`. */
export type Material = Pick<
  Target,
  'files' | 'root' | 'tree' | 'maskedFiles' | 'closedFiles' | 'fingerprints' | 'thread'
> & {
  change?: Change;
};

const hunk = z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) });
const print = z.object({ anchor: z.number(), length: z.number(), hash: z.string() });
export const fingerprintsSchema = z.object({ salt: z.string(), prints: z.array(print) });
export const materialSchema: z.ZodMiniType<Material> = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      change: z.enum(['added', 'modified', 'deleted', 'renamed', 'whole']),
      oldPath: z.optional(z.string()),
      remark: z.optional(z.string()),
      hunks: z.array(hunk),
    }),
  ),
  root: z.nullable(z.string()),
  tree: z.nullable(
    z.union([
      z.object({ kind: z.literal('live') }),
      z.object({ kind: z.literal('snapshot'), treeish: z.string() }),
      z.object({
        kind: z.literal('staged'),
        base: z.string(),
        changes: z.array(z.object({ path: z.string(), version: z.string() })),
      }),
    ]),
  ),
  maskedFiles: z.array(z.string()),
  closedFiles: z.optional(z.array(z.string())),
  fingerprints: z.optional(fingerprintsSchema),
  thread: z.nullable(z.string()),
  change: z.optional(changeSchema),
});

export function saveMaterial(
  env: Env,
  id: string,
  { files, root, tree, maskedFiles, closedFiles, fingerprints, change, thread }: Material,
): boolean {
  return save(runPath(env, id, 'material.json'), {
    files,
    root,
    tree,
    maskedFiles,
    closedFiles,
    fingerprints,
    change,
    thread,
  });
}

export function readMaterial(env: Env, id: string): Material | undefined {
  const material = load(runPath(env, id, 'material.json'), materialSchema);
  // Earlier releases kept the closed files among the masked ones.
  return material && { closedFiles: material.maskedFiles, ...material };
}
