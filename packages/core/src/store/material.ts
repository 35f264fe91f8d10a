import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { type Change, changeSchema } from '../model/change.ts';
import type { Target } from '../model/target.ts';
import { load, save } from '../system/files.ts';
import { runPath } from './runs.ts';

/** What a run reviewed, masked. A host's quotes are checked against it. Format 1 has no `change`. */
export type Material = Pick<Target, 'files' | 'root' | 'tree' | 'maskedFiles' | 'fingerprints' | 'thread'> & {
  change?: Change;
};

const hunk = z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) });
const print = z.object({ anchor: z.number(), length: z.number(), hash: z.string() });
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
    z.union([z.object({ kind: z.literal('live') }), z.object({ kind: z.literal('snapshot'), treeish: z.string() })]),
  ),
  maskedFiles: z.array(z.string()),
  fingerprints: z.optional(z.object({ salt: z.string(), prints: z.array(print) })),
  thread: z.nullable(z.string()),
  change: z.optional(changeSchema),
});

export function saveMaterial(
  env: Env,
  id: string,
  { files, root, tree, maskedFiles, fingerprints, change, thread }: Material,
): boolean {
  return save(runPath(env, id, 'material.json'), { files, root, tree, maskedFiles, fingerprints, change, thread });
}

export function readMaterial(env: Env, id: string): Material | undefined {
  return load(runPath(env, id, 'material.json'), materialSchema);
}
