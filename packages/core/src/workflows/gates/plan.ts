import * as z from 'zod/mini';
import { honourDismissals } from '../../findings/reconcile.ts';
import { targetFromDocument } from '../../material/target/document.ts';
import { InputError } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import { findingSchema } from '../../model/result-schema.ts';
import { dismissedIn } from '../../store/dismissals.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { addOldFindings } from '../../store/ledger/migrate.ts';
import { placeOf } from '../../store/runs.ts';
import { digest } from '../../system/digest.ts';
import { recall, remove } from '../../system/files.ts';
import { cleanText, readTextFile } from '../../system/text.ts';
import { blockersOf, decideGate, type GateDecision, SUBJECTS } from './decision.ts';
import type { Gate } from './gate.ts';
import { gatePath } from './idle.ts';
import { reviewUncovered } from './review.ts';

const oldSchema = z.object({ run: z.string(), blockers: z.array(findingSchema) });

/** Reviews a plan that an agent is about to put to the user. A session's plans are the rounds of one thread. */
export async function planGate(gate: Gate): Promise<GateDecision> {
  const { given, context } = gate;
  const { env } = context;
  const text = cleanText(given.plan || (given.planFile ? readTextFile(given.planFile) : '')).trim();
  if (!text) throw new InputError('The hook was given no plan. It belongs on PreToolUse, for the tool ExitPlanMode.');
  const thread = `plans of ${given.session ?? given.planFile ?? digest(text)} in ${placeOf(context)}`;
  const ledger = () => Ledger.of({ document: thread }, env);
  for (const key of [given.session, digest(text)])
    await migratePlan(ledger(), `${gatePath(env, 'plan', placeOf(context), key)}.json`, gate);

  const began = Date.now();
  const target = await targetFromDocument({ text, artifact: 'plan' }, context);
  const outcome = await reviewUncovered(gate, { ...target, label: SUBJECTS.plan, thread }, { text });
  if (!outcome.result) return decideGate(outcome, SUBJECTS.plan, [], gate.strict);
  // The user may have dismissed the same point in a review of the plan's file.
  const dismissed = dismissedIn(target.root, env);
  const findings = outcome.result.findings.flatMap((finding) =>
    honourDismissals(
      [finding],
      dismissed.map((old) => ({ ...old, file: finding.file })),
    ),
  );
  const now = ledger();
  // What no reviewer has just upheld, as when the plan comes back unchanged, is the user's to judge.
  const isUpheld = ({ id, state }: Finding) =>
    (now.findFinding(id)?.upheld?.at ?? (state === 'new' ? began : 0)) >= began;
  const id = outcome.result.id || (now.stepOf(now.index.origins.at(-1)?.step ?? '')?.run ?? '');
  const result = { ...outcome.result, id, findings };
  return decideGate({ ...outcome, result }, SUBJECTS.plan, blockersOf(result).filter(isUpheld), gate.strict);
}

/** Format 1 kept a plan's blockers in a file of the gate's own, under its session and under its text. */
async function migratePlan(ledger: Ledger, file: string, { context }: Gate): Promise<void> {
  const old = recall(file, oldSchema);
  if (!old) return;
  const findings = { run: old.run, findings: old.blockers, settled: [], readers: [] };
  await ledger.update(async () => addOldFindings(ledger, findings, '', [], null, context.env));
  if (ledger.isSaved) remove(file);
}
