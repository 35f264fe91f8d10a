import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { text, toggle } from '../../config/option-kinds.ts';
import { isReproduced, reproductionsOf } from '../../findings/verdict.ts';
import { LINK_MODE, statsOf } from '../../git/disk.ts';
import { withoutFilters } from '../../git/filters.ts';
import type { Repository } from '../../git/git.ts';
import { readPosition } from '../../git/revisions.ts';
import { repositoryRoot } from '../../git/root.ts';
import { hashFiles, versionOf } from '../../git/versions.ts';
import { lineOfWork } from '../../material/target/comparisons.ts';
import type { Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { readRun } from '../../store/read.ts';
import { runPath, sameRepository } from '../../store/runs.ts';
import { digest } from '../../system/digest.ts';
import { readIfThere, recall, save } from '../../system/files.ts';
import { shown } from '../common/results.ts';
import { adoptCopy, recordPatch } from '../ledger/patches.ts';
import { documentOf, hasMovedOn } from '../ledger/stale.ts';
import { newestHere } from '../runs/manage.ts';
import { replaceDocument } from './document.ts';
import { editsOfRevision, editsOfTests, noLongerFits, refuse, refuseUnreviewable, writeEdits } from './edits.ts';
import { checkPatch, writePatch } from './exact-patch.ts';

export const applyOptions = z.object({
  id: text('The run (default: the newest one that was started here)'),
  tests: toggle('Also add the files of the tests that reproduced its findings'),
});
type ApplyOptions = z.infer<typeof applyOptions> & {
  /** Gets a revised plan's diff before it is written. */
  onDiff?: (diff: string) => void;
};

export interface Applied {
  /** The run's id. */
  id: string;
  /** The folder that `files` are relative to. */
  root: string;
  files: string[];
  /** For a revised plan: where the text that it replaced is kept. */
  replacedPath?: string;
  /** The command that tells whether the work is fit to ship now. */
  next: string[];
}

const APPLIED = 'applied.json';
const appliedSchema = z.object({ paths: z.array(z.string()), content: z.string() });

/** Puts a run's patch or revised plan into the working folder, whole or not at all. */
export async function apply({ id, ...options }: ApplyOptions, context: Context): Promise<Applied> {
  return applyResult(shown(readRun(context.env, id ?? newestHere(context)).result), options, context);
}

export async function applyResult(result: Result, options: ApplyOptions, context: Context): Promise<Applied> {
  const { id, revision, patch, artifact, targetArguments = [] } = result;
  const proofs = options.tests ? reproductionsOf(result.findings) : [];
  if (!revision?.trim() && !patch && !proofs.some(({ files }) => files.length > 0))
    throw nothingToApply(result, options);
  const document = documentOf(id, context);
  if (revision && artifact !== 'code') {
    if (!document) throw refuse(`piped text has no file to revise. \`adv-review result ${id}\` prints the revision.`);
    if (await hasMovedOn(id, context)) throw noLongerFits([document]);
    const replacedPath = await replaceDocument(document, { run: id, revision, onDiff: options.onDiff }, context);
    const author = result.revisionBy ? ['--author', result.revisionBy] : [];
    return {
      id,
      root: dirname(document),
      files: [document],
      replacedPath,
      next: ['review', ...targetArguments, ...author],
    };
  }

  const root = folderOf(result, document, context);
  const isRepository = repositoryRoot(root) === root;
  const repository = isRepository ? await withoutFilters({ root, context }) : { root, context };
  const isThere = await isApplied(repository, id);
  const exact = patch && !isThere ? exactPatchOf(result) : undefined;
  const revised = revision && !isThere ? editsOfRevision(repository, revision, await hasMovedOn(id, context)) : [];
  const patched = exact ? await checkPatch(repository, exact) : revised.map(({ path }) => path);
  const tests = editsOfTests(
    repository,
    proofs.flatMap(({ files }) => files),
  ).filter(({ path }) => !patched.includes(path));
  const files = [...patched, ...tests.map(({ path }) => path)];
  if (files.length === 0) throw refuse(`run ${id} is applied already.`);
  await refuseUnreviewable(repository, files);

  const before = await versionsOnDisk(repository, files);
  await writeEdits(root, [...revised, ...tests], exact ? () => writePatch(repository, exact, patched) : undefined);
  const lasting = { ...repository, context: { ...context, signal: undefined } };
  const after = await versionsOnDisk(lasting, files);
  if (patched.length > 0)
    save(runPath(context.env, id, APPLIED), {
      paths: patched,
      content: digest(patched.map((path) => after.get(path))),
    });
  if (isRepository) {
    const [ledger, branch] = [Ledger.of({ root }, context.env), lineOfWork(lasting, await readPosition(lasting))];
    const record = (paths: string[], writers: string[]) => {
      const versions = paths.map((path) => ({ path, from: before.get(path) ?? '', to: after.get(path) ?? '' }));
      return recordPatch(ledger, { run: id, branch, writers, files: versions });
    };
    await record(patched, writersOf(result));
    await record(
      tests.map(({ path }) => path),
      proofs.map(({ vendor }) => vendor),
    );
    if (result.kind === 'fix') await adoptCopy(ledger, id, { branch, paths: patched });
  }
  const isConfirmed = result.kind === 'fix' && result.verdict === 'SHIP' && tests.length === 0;
  const needsProof = result.findings.some(isReproduced) && result.kind !== 'fix';
  // The working folder has the patch, and a commit or the index does not.
  const names = targetArguments.some((word) => ['--staged', '--commit', '--pr'].includes(word)) ? [] : targetArguments;
  return { id, root, files, next: [isConfirmed ? 'check' : needsProof ? 'prove' : 'review', ...names] };
}

function nothingToApply({ id, status, findings }: Result, { tests }: ApplyOptions): InputError {
  if (status === 'running')
    return refuse(`run ${id} has not ended. Wait for it with \`adv-review result ${id} --wait 5m\`.`);
  const hasTests = reproductionsOf(findings).some(({ files }) => files.length > 0);
  const advice = hasTests ? 'Its tests are added with --tests.' : 'Name another run; `adv-review status` lists them.';
  return refuse(`run ${id} has no patch${tests ? ' and no test' : ''}. ${advice}`);
}

/** The caller's worktree, which may be another than the run's. */
function folderOf({ id, root }: Result, document: string | undefined, context: Context): string {
  const here = repositoryRoot(context.cwd);
  if (!root) return document ? dirname(document) : (here ?? context.cwd);
  if (!here) return root;
  if (!sameRepository(context)(root)) throw refuse(`run ${id} is about ${root}, another repository. Apply it there.`);
  return here;
}

function exactPatchOf({ id, patch = '', patchPath, patchMasked }: Result): string {
  const whole = patchMasked ? readIfThere(patchPath ?? '') : patch;
  if (whole === undefined) throw refuse(`the unmasked patch of run ${id} is gone.`);
  return whole;
}

/** The last first. */
function writersOf({ fixRounds, revisionBy, attempts }: Result): string[] {
  const kept = fixRounds?.filter(({ outcome }) => outcome === 'reviewed' || outcome === 'unreviewed');
  const answered = attempts.flatMap(({ outcome, vendor, task }) => (outcome === 'ok' && !task ? vendor : []));
  return kept?.map(({ fixer }) => fixer.vendor).reverse() ?? (revisionBy ? [revisionBy] : answered);
}

/** A patch that only adds lines can fit twice. */
async function isApplied(repository: Repository, run: string): Promise<boolean> {
  const { paths, content } = recall(runPath(repository.context.env, run, APPLIED), appliedSchema) ?? {};
  const versions = paths && (await versionsOnDisk(repository, paths));
  return content !== undefined && digest(paths?.map((path) => versions?.get(path))) === content;
}

async function versionsOnDisk(repository: Repository, paths: string[]): Promise<Map<string, string>> {
  const files = paths.flatMap((path) => {
    const stats = statsOf(repository, path);
    return stats && !stats.isDirectory() ? { path, mode: stats.isSymbolicLink() ? LINK_MODE : undefined } : [];
  });
  const ids = await hashFiles(repository, files);
  return new Map(paths.map((path) => [path, versionOf(ids.get(path))]));
}
