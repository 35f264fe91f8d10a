// One fixer's turn on the copy.

import { reproductionsOf } from '../../findings/verdict.ts';
import type { Attempt, Finding } from '../../model/result.ts';
import type { EditableCopy } from '../../repository/open.ts';
import { readProse } from '../../reviewers/dispatch/turn.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import type { RunContext } from '../common/workflow.ts';
import { runTool, type SeenRun } from '../prove/run-tool.ts';
import type { Workbench } from '../prove/workbench.ts';
import { type FixJob, fixerChain, fixPrompt } from './fixer.ts';
import system from './prompts/system.md?raw';

interface Task {
  bench: Workbench;
  copy: EditableCopy;
  blockers: Finding[];
  failure?: string;
}

/** `success` is undefined when no fixer answered. `undo` takes the edit out of the copy again. */
export async function editCopy(
  { options, fixers, review }: FixJob,
  { bench, copy, blockers, failure }: Task,
  context: RunContext,
) {
  const base = review.plan.target.change.comparison?.base;
  const edited = () => copy.writeTree(bench.objects);
  const tools = [
    ...copy.tools,
    ...(options.prove ? [runTool({ bench, tree: edited, base }, failedRuns(blockers))] : []),
  ];
  const undo = copy.checkpoint();
  // What a fixer did before it failed must not pass for the next one's work.
  const prompt = () => {
    undo();
    return fixPrompt(blockers, options, review.plan.target.conventions, failure);
  };
  const task = {
    lane: 'fix',
    system: system.trim(),
    tools,
    timeoutMs: review.settings.timeoutMs,
    prompt,
    read: readProse,
  };
  const { attempts, success } = await walk(fixerChain(fixers, review, context), task, context);
  if (!success) undo();
  return {
    attempts: attempts.map((attempt): Attempt => ({ ...attempt, task: 'fix' })),
    success,
    tree: await edited(),
    undo,
  };
}

/** The tests that reproduced them, as the first runs, so that the fixer need not spell them out. */
const failedRuns = (blockers: Finding[]): SeenRun[] =>
  reproductionsOf(blockers).map(({ command, files, output }) => ({
    command,
    files,
    isAtBase: false,
    ending: { kind: 'exited', exitCode: 1, output },
  }));
