// Whether a run's target has changed since it was read.
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import type { TargetOptions } from '../../config/options.ts';
import { withoutFilters } from '../../git/filters.ts';
import { gitLine } from '../../git/git.ts';
import { realPath } from '../../git/root.ts';
import { withCommitIndex } from '../../git/tree-objects.ts';
import { withCopies } from '../../git/versions.ts';
import { targetFromComparison } from '../../material/target/change.ts';
import { targetFromDocument } from '../../material/target/document.ts';
import { changeSchema } from '../../model/change.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest, Result } from '../../model/result.ts';
import type { Target } from '../../model/target.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { runPath } from '../../store/runs.ts';
import { digest } from '../../system/digest.ts';
import { recall, save } from '../../system/files.ts';

const FORGE_WAIT_MS = 5000;
const FILE = 'subject.json';
const subjectSchema = z.object({
  cwd: z.string(),
  root: z.nullable(z.string()),
  file: z.optional(z.string()),
  path: z.optional(z.array(z.string())),
  comparison: changeSchema.shape.comparison,
  pr: z.optional(z.object({ url: z.string(), number: z.number(), base: z.string(), head: z.string() })),
  content: z.string(),
});

const contentOf = ({ change, files }: Target) =>
  digest(change.comparison ? change.files.map(({ path, to }) => [path, to]) : files);

export function saveSubject(run: string, target: Target, { file, path }: TargetOptions, { env, cwd }: Context): void {
  const { root, thread, change, pr } = target;
  if (thread !== null && (change.comparison || file !== undefined))
    save(runPath(env, run, FILE), {
      cwd,
      root,
      file,
      path,
      pr,
      comparison: change.comparison,
      content: contentOf(target),
    });
}

/** The file that a run reviewed, where that was its target. */
export function documentOf(run: string, { env }: Context): string | undefined {
  const { cwd = '', file } = recall(runPath(env, run, FILE), subjectSchema) ?? {};
  return file === undefined ? undefined : realPath(resolve(cwd, file));
}

/** The base stays the run's own, so committing what was reviewed changes nothing. False where it cannot be told. */
export async function hasMovedOn(run: string, caller: Context): Promise<boolean> {
  const subject = recall(runPath(caller.env, run, FILE), subjectSchema);
  if (!subject) return false;
  const { root, comparison, file, path, content } = subject;
  const context = { ...caller, cwd: subject.cwd };
  if (subject.pr) return hasNewHead(subject.pr, caller);
  try {
    if (!comparison || !root) return contentOf(await targetFromDocument({ file, path }, context)) !== content;
    const { base, to, rulesFrom, revision } = comparison;
    const plain = await (to === 'index' ? withCommitIndex : withoutFilters)({ root, context });
    const repository = withCopies(plain, Ledger.of({ root }, context.env).copies);
    if (typeof to === 'object') {
      const treeOf = (name: string) =>
        gitLine(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{tree}`]);
      return revision !== undefined && (await treeOf(revision)) !== (await treeOf(to.treeish));
    }
    const now = await targetFromComparison(repository, { base, to, rulesFrom, label: '', thread: '' }, { path });
    return contentOf(now) !== content;
  } catch (error) {
    // It is gone, or empty.
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** A stored report must open without a network too, so the forge gets little time, and its failure is no error. */
async function hasNewHead(pr: PullRequest, context: Context): Promise<boolean> {
  const { forgeOf } = await import('../../forges/index.ts');
  const signal = AbortSignal.any([AbortSignal.timeout(FORGE_WAIT_MS), ...(context.signal ? [context.signal] : [])]);
  const now = await forgeOf(pr.url)
    .discuss(pr, { ...context, signal })
    .then((discussion) => discussion.listComments(() => false))
    .catch(() => context.signal?.throwIfAborted());
  return now ? now.head !== pr.head : false;
}

/** A stored result, saying whether it is still about the code as it stands. */
export async function withStaleness({ stale: _before, ...result }: Result, context: Context): Promise<Result> {
  const hasVerdict = result.kind === 'review' && result.verdict !== null;
  return hasVerdict && (await hasMovedOn(result.id, context)) ? { ...result, stale: true } : result;
}
