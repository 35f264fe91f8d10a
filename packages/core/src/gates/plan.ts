import * as z from 'zod/mini';
import { InputError } from '../context.ts';
import { digest } from '../digest.ts';
import { findingSchema } from '../report/schema.ts';
import { applyDismissals } from '../runs/dismissals.ts';
import { recall, save } from '../runs/files.ts';
import { placeOf } from '../runs/lifecycle.ts';
import { targetFromDocument } from '../target/document.ts';
import { cleanText, readTextFile } from '../text.ts';
import { gatePath } from './idle.ts';
import { blockersOf, SUBJECTS, stillOpen, type Wish, wishFor } from './ruling.ts';
import { type Gate, sit } from './sitting.ts';

const reviewedSchema = z.object({ run: z.string(), blockers: z.array(findingSchema) });

/** Reviews a plan that an agent is about to put to the user. One that comes back unchanged is the user's to judge. */
export async function planGate(given: { plan?: string; planFilePath?: string }, gate: Gate): Promise<Wish> {
  const { context } = gate;
  const text = cleanText(given.plan || (given.planFilePath ? readTextFile(given.planFilePath) : '')).trim();
  if (!text) throw new InputError('The hook was given no plan. It belongs on PreToolUse, for the tool ExitPlanMode.');
  const file = `${gatePath(context.env, 'plan', placeOf(context), digest(text))}.json`;
  const before = recall(file, reviewedSchema);
  if (before) return { notice: stillOpen(blockersOf(applyDismissals(before.blockers, context.env)), before.run) };

  const sitting = await sit(gate, async () => ({
    ...(await targetFromDocument({ text, artifact: 'plan' }, gate.timed)),
    label: SUBJECTS.plan,
  }));
  const result = sitting.kind === 'answered' ? sitting.result : undefined;
  const blockers = blockersOf(result?.findings ?? []);
  if (result?.status === 'reviewed') save(file, { run: result.id, blockers });
  return wishFor(sitting, SUBJECTS.plan, blockers, gate.strict);
}
