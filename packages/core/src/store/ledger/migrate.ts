// Format 1 kept a ledger for each thread, and no record of what content was confirmed. So its findings move here, tied
// to a step that covers nothing, and the next review reads the whole target once.
import { existsSync, renameSync } from 'node:fs';
import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { type Change, UNKNOWN_VERSION } from '../../model/change.ts';
import type { Finding } from '../../model/result.ts';
import { findingSchema } from '../../model/result-schema.ts';
import type { Target } from '../../model/target.ts';
import { listFolder, load, recall } from '../../system/files.ts';
import { saveDismissal } from '../dismissals.ts';
import { type Material, materialSchema } from '../material.ts';
import { readThread, saveThread, threadKey, threadPath, threadSchema } from '../rounds.ts';
import { runPath, startOf } from '../runs.ts';
import { Ledger } from './ledger.ts';
import { citedMarks, editsOf, marksOf } from './marks.ts';
import type { Step, TrackedFinding } from './records.ts';

export const OLD_LEDGER = 'ledger.json';
const oldSchema = z.extend(threadSchema, {
  run: z.string(),
  readers: z.array(z.object({ reviewer: z.string(), vendor: z.string() })),
  findings: z.array(findingSchema),
  settled: z.array(findingSchema),
});
type OldLedger = z.infer<typeof oldSchema>;
type Named = Pick<Target, 'root' | 'thread'>;

/**
 * Moves every old ledger that can be placed: by the run that it names, or else as one of the `known` threads.
 * `own` is the ledger in use, which remembers them even if nothing can be written.
 */
export async function migrateThreads(env: Env, own?: Ledger, known: Named[] = []): Promise<void> {
  for (const key of listFolder(threadPath(env)).filter((key) => existsSync(threadPath(env, key, OLD_LEDGER)))) {
    const path = threadPath(env, key, OLD_LEDGER);
    const named = known.find((thread) => threadKey(thread) === key);
    // Another repository's damaged file is no reason to stop this one's work.
    const old = named ? load(path, oldSchema) : recall(path, oldSchema);
    const material = old && recall(runPath(env, old.run, 'material.json'), materialSchema);
    const { root = null, thread = null } = material ?? named ?? {};
    if (!old || thread === null) continue;
    const isDocument = root === null || !thread.startsWith(`${root}: `);
    if (!isDocument && !existsSync(root)) continue;

    const found = Ledger.of(isDocument ? { document: thread } : { root }, env);
    const ledger = found.folder === own?.folder ? own : found;
    await ledger.update(async () =>
      addOldFindings(ledger, old, branchIn(thread.slice(`${root}: `.length)), material?.files ?? [], root, env),
    );
    if (readThread(env, key).round === 0) saveThread(env, key, { round: old.round, conversation: old.conversation });
    try {
      if (ledger.isSaved) renameSync(path, threadPath(env, key, 'ledger.format-1.json'));
    } catch {
      // Another process was first.
    }
  }
}

/** The threads that format 1 may have had for a branch. */
export const oldThreadsOf = (root: string, branch: string): Named[] =>
  ['branch', 'uncommitted on', 'staged on', 'stops on', 'push to'].map((kind) => ({
    root,
    thread: `${root}: ${kind} ${branch}`,
  }));

/** For a run of format 1 whose host files only now. */
export function changeOfOldRun({ files, root, thread }: Material): Change {
  const isCode = thread?.startsWith(`${root}: `);
  return {
    files: files.map(({ path }) => ({ path, from: UNKNOWN_VERSION, to: UNKNOWN_VERSION, rules: '' })),
    unread: [],
    branch: isCode ? branchIn(`${thread}`.slice(`${root}: `.length)) : '',
    formerNames: [],
    isWholeBranch: true,
    carriedFrom: [],
    ...(isCode && { comparison: { base: '', to: 'working' } }),
  };
}

const branchIn = (thread: string) =>
  thread.replace(/^(branch|(uncommitted|staged|stops|commit \S+) on|push to) |, in .*$/g, '');

export function addOldFindings(
  ledger: Ledger,
  old: Pick<OldLedger, 'run' | 'readers' | 'findings' | 'settled'>,
  branch: string,
  files: Material['files'],
  root: string | null,
  env: Env,
) {
  const all = [...old.findings, ...old.settled].filter(({ id }) => !ledger.findFinding(id));
  if (all.length === 0) return;
  // The last round's material may no longer show a finding's own lines.
  const edits = editsOf(files);
  for (const { file, frame } of all) {
    if (file && !edits.some(({ path }) => path === file))
      edits.push({ path: file, edits: [{ before: [], after: marksOf(frame?.lines ?? []) }] });
  }
  const at = startOf(old.run) ?? 0;
  const step: Step = {
    id: `${old.run}-format-1`,
    run: old.run,
    at,
    branch,
    authors: [],
    authorship: 'unknown',
    authorsMayConfirm: false,
    reviewers: [],
    instructions: { stance: '', artifact: '' },
    files: edits.map(({ path }) => ({ path, from: UNKNOWN_VERSION, to: UNKNOWN_VERSION, by: [], rules: '' })),
  };
  const track = (finding: Finding): TrackedFinding => ({
    finding: { ...finding, state: 'open' },
    steps: [step.id],
    quoted: finding.state === 'fixed' ? [] : citedMarks(finding),
    finders: old.readers.flatMap(({ reviewer, vendor }) => (finding.reviewers.includes(reviewer) ? vendor : [])),
    // Nothing says what the fix was, so it holds wherever the finding would count.
    fixes:
      finding.state === 'fixed'
        ? [
            {
              step: step.id,
              branch,
              at: at + 1,
              content: '',
              reason: finding.reason ?? '',
              lost: [],
              gained: [],
              faulty: [],
            },
          ]
        : [],
  });
  // A dismissal's own file may have expired, or have been for the same point in another thread.
  for (const finding of all) if (finding.state === 'dismissed') saveDismissal(env, finding, root ?? undefined);
  ledger.add(step, edits, all.map(track));
}
