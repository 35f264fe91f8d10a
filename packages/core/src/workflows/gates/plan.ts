import * as z from 'zod/mini';
import { repositoryRoot } from '../../git/root.ts';
import { targetFromDocument } from '../../material/target/document.ts';
import { InputError } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import { findingSchema } from '../../model/result-schema.ts';
import { placeOf } from '../../store/runs.ts';
import { digest } from '../../system/digest.ts';
import { recall, save } from '../../system/files.ts';
import { paragraphs } from '../../system/template.ts';
import { cleanText, readTextFile } from '../../system/text.ts';
import { blockersIn, blockersOf, decideGate, type GateDecision, SUBJECTS, stillOpen } from './decision.ts';
import type { Gate } from './gate.ts';
import { gatePath } from './idle.ts';
import { reviewForGate } from './review.ts';
import { lessDismissed } from './standing.ts';

const reviewedSchema = z.object({ run: z.string(), blockers: z.array(findingSchema) });

/** Reviews a plan that an agent is about to put to the user. One that comes back unchanged is the user's to judge. */
export async function planGate(gate: Gate): Promise<GateDecision> {
  const { given, context } = gate;
  const text = cleanText(given.plan || (given.planFile ? readTextFile(given.planFile) : '')).trim();
  if (!text) throw new InputError('The hook was given no plan. It belongs on PreToolUse, for the tool ExitPlanMode.');
  const file = `${gatePath(context.env, 'plan', placeOf(context), digest(text))}.json`;
  const root = repositoryRoot(context.cwd);
  const settled = (findings: Finding[]) => lessDismissed(findings, root, context.env, true);
  const reminderOf = (path: string) => {
    const record = recall(path, reviewedSchema);
    return record && { notice: stillOpen(blockersOf(settled(record.blockers)), record.run) };
  };
  const before = reminderOf(file);
  if (before) return before;

  const target = await targetFromDocument({ text, artifact: 'plan' }, gate.timed);
  const outcome = await reviewForGate(gate, { ...target, label: SUBJECTS.plan });
  if (outcome.result) outcome.result.findings = settled(outcome.result.findings);
  const blockers = blockersIn(outcome);
  const decision = decideGate(outcome, SUBJECTS.plan, blockers, gate.strict);
  // A plan has no thread, so this is all that is left of its earlier versions.
  const latest = `${gatePath(context.env, 'plan', placeOf(context), given.session)}.json`;
  if (outcome.kind !== 'answered')
    return { ...decision, notice: paragraphs(reminderOf(latest)?.notice, decision.notice) };
  const record = { run: outcome.result.id, blockers };
  save(latest, record);
  if (outcome.result.status === 'reviewed') save(file, record);
  return decision;
}
