// Runs a repository's code on a throw-away copy, in the operating system's sandbox.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { realPath } from '../../git/root.ts';
import { type Context, InputError, withDeadline } from '../../model/context.ts';
import type { Fingerprints } from '../../model/target.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { clean } from '../../system/controls.ts';
import { remembering } from '../../system/remembering.ts';
import { openCheckouts } from './checkout.ts';
import { openDependencies } from './dependencies.ts';
import { checkJob, type Job, stageFiles } from './job.ts';
import type { Outcome } from './launch.ts';
import type { Confine, Layout } from './layout.ts';
import { CHANGES, FILES, listVariables, writeSetup } from './setup.ts';
import { asBroken, findSandbox, type NoSandbox, runConfined, systemPath } from './systems.ts';
import { findVisible } from './visible.ts';
import { openWorkspace, type Workspace } from './workspace.ts';

export interface Sandbox {
  /**
   * Each run starts from the tree, the installed dependencies and `files` alone, and calls may overlap. `output` is the
   * masked end of stdout and stderr. A bad job is an `InputError`; once aborted or closed, it throws the reason.
   */
  run(job: Job, signal?: AbortSignal): Promise<Outcome>;
  /** Ends what is running, and removes every copy. */
  close(): Promise<void>;
}

interface Source {
  root: string;
  /** More places to find git objects in. */
  objectFolders?: string[];
  fingerprints?: Fingerprints;
  /** Left out like secret files, though their names do not give them away. */
  closedFiles?: string[];
}

/** `note` says why runs will be slower than they could be. */
export type SandboxCheck = { works: true; note?: string } | NoSandbox;

const TIME_LIMIT_MS = 300_000;
const SHOWN_BYTES = 16_000;
const SHOWN_LINES = 1000;

/** Really runs `true` in a sandbox. */
export async function checkSandbox(context: Context): Promise<SandboxCheck> {
  let workspace: Workspace | undefined;
  try {
    workspace = await openWorkspace(context.env);
    const found = await findSandbox(workspace, context);
    return found.works ? { works: true, ...(found.note && { note: found.note }) } : found;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { works: false, problem: error.message, fix: 'Set TMPDIR to a folder that can be written.' };
  } finally {
    await workspace?.close();
  }
}

/** Copies nothing yet. Where no sandbox works, it throws an `InputError` with the code `no-sandbox`. */
export async function openSandbox(source: Source, context: Context): Promise<Sandbox> {
  const workspace = await openWorkspace(context.env);
  try {
    const found = await findSandbox(workspace, context);
    if (found.works) return serveRuns({ ...source, root: realPath(source.root) }, found.ways, workspace, context);
    throw new InputError(`No sandbox works here, so nothing can be run. ${found.problem} ${found.fix}`, 'no-sandbox');
  } catch (error) {
    await workspace.close();
    throw error;
  }
}

function serveRuns(source: Source, ways: Confine[], workspace: Workspace, given: Context): Sandbox {
  const { root, objectFolders = [], closedFiles = [], fingerprints } = source;
  const closing = new AbortController();
  const context = withDeadline(given, closing.signal);
  const checkOut = openCheckouts({ root, context }, objectFolders, workspace.path);
  const findDependencies = openDependencies({ root, context });
  const visibleWith = remembering((environments) => findVisible(context.env, root, JSON.parse(environments)));
  const shared = { root, adopt: workspace.adopt, systemPath: systemPath({ ...context, cwd: root }) };
  const inTurn = pLimit(1);
  const pending = new Set<Promise<unknown>>();
  let count = 0;

  async function prepare(tree: string, folder: string, signal: AbortSignal) {
    signal.throwIfAborted();
    const staged = join(folder, 'staged');
    mkdirSync(staged, { recursive: true });
    const onDisk = await checkOut(tree, join(staged, CHANGES));
    const { dependencies, linkedSecrets } = await findDependencies(onDisk);
    const environments = dependencies.flatMap(({ kind, source }) => (kind === 'python' ? source : []));
    const visible = visibleWith(JSON.stringify(environments));
    return {
      onDisk,
      linkedSecrets,
      layout: { ...shared, checkout: onDisk.checkout, dependencies, visible, folder, staged },
    };
  }

  async function runIn(folder: string, job: Job, signal: AbortSignal): Promise<Outcome> {
    const files = checkJob(job);
    const prepared = await inTurn(prepare, job.tree, folder, signal).catch((error) => asBroken(error, signal));
    if ('kind' in prepared) return prepared;
    const { onDisk, linkedSecrets, layout } = prepared;
    stageFiles(files, join(layout.staged, FILES), onDisk.kindOf, layout.dependencies);
    const describe = (top: string) => ({
      setup: writeSetup(layout, onDisk, [...closedFiles, ...linkedSecrets]),
      command: job.command,
      env: listVariables(layout, onDisk, top),
      timeoutMs: job.timeoutMs ?? TIME_LIMIT_MS,
    });
    return runByFirstWay(ways, layout, describe, signal);
  }

  return {
    async run(job, signal) {
      const folder = join(workspace.path, `run-${count++}`);
      const running = runIn(folder, job, signal ? withDeadline(context, signal).signal : context.signal);
      // The caller need not wait for a large copy to go.
      const removal = running.catch(() => {}).then(() => workspace.remove(folder));
      pending.add(removal);
      void removal.then(() => pending.delete(removal));
      const outcome = await running;
      return outcome.kind === 'broken' ? outcome : { ...outcome, output: await showEnd(outcome.output, fingerprints) };
    },
    async close() {
      closing.abort();
      await Promise.all(pending);
      await workspace.close();
    },
  };
}

/** An overlay that worked in the trial may not work here: a dependency may be on a file system that it refuses. */
async function runByFirstWay(
  [way, ...others]: Confine[],
  layout: Layout,
  describe: Parameters<typeof runConfined>[2],
  signal: AbortSignal,
): Promise<Outcome> {
  const outcome = await runConfined(way as Confine, layout, describe, signal);
  return outcome.kind === 'broken' && others.length > 0 ? runByFirstWay(others, layout, describe, signal) : outcome;
}

/** Masks before it cuts, since half of a key is not recognised. */
async function showEnd(output: string, fingerprints?: Fingerprints): Promise<string> {
  const { text } = await maskSecrets(clean(output), fingerprints);
  const end = Buffer.from(text).subarray(-SHOWN_BYTES).toString().split('\n').slice(-SHOWN_LINES).join('\n');
  return end === text ? text : `[earlier output left out]\n${end.replace(/^\uFFFD+/, '')}`;
}
