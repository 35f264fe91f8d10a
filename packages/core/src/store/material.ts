import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Target } from '../model/target.ts';
import { load, save } from '../system/files.ts';
import { runPath } from './runs.ts';

/** What a run reviewed, masked. It checks a host's quotes, and the next round's delta starts from it. */
export type Material = Pick<Target, 'files' | 'root' | 'tree' | 'maskedFiles' | 'fingerprints' | 'restsOn' | 'thread'>;

const hunk = z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) });
const print = z.object({ anchor: z.number(), length: z.number(), hash: z.string() });
const materialSchema: z.ZodMiniType<Material> = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      change: z.enum(['added', 'modified', 'deleted', 'renamed', 'whole']),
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
  restsOn: z.optional(z.string()),
});

export function saveMaterial(
  env: Env,
  id: string,
  { files, root, tree, maskedFiles, fingerprints, restsOn, thread }: Material,
): boolean {
  return save(runPath(env, id, 'material.json'), { files, root, tree, maskedFiles, fingerprints, restsOn, thread });
}

export function readMaterial(env: Env, id: string): Material | undefined {
  return load(runPath(env, id, 'material.json'), materialSchema);
}
