import type { Env } from '@adv-review/adapters/types';
import { honourDismissals, reconcile } from '../../findings/reconcile.ts';
import { relocate } from '../../findings/relocate.ts';
import type { Coverage, Finding, Round } from '../../model/result.ts';
import type { ShardOutcome, Sitting } from '../../review/shard.ts';
import { type Ledger, PENDING_LEDGER } from '../../store/ledger.ts';
import { recordRound } from '../../store/record-round.ts';
import { runPath } from '../../store/store.ts';
import { save } from '../../system/files.ts';
import { conversationOf } from './conversation.ts';
import { briefingFor, type Plan } from './plan.ts';
import { heardBy, wasHeard } from './stored-answer.ts';

const MOST_SETTLED = 100;

/** A file under review is masked anew each round, so only the others need remembering. */
export function closedFiles({ target, ledger }: Plan): string[] {
  const earlier = ledger?.maskedFiles.filter((path) => !target.files.some((file) => file.path === path)) ?? [];
  return [...new Set([...target.maskedFiles, ...earlier])];
}

interface RoundFacts {
  reported: Finding[];
  outcomes: ShardOutcome[];
  coverage: Coverage;
}

interface ClosedRound {
  findings: Finding[];
  /** The vendors on whose reading the result rests, in this round or before it. */
  vendors: string[];
  round?: Round;
  notes: string[];
}

/** Joins this round's findings with the ledger's, and writes the ledger for the next. */
export async function closeRound(sitting: Sitting, facts: RoundFacts, env: Env): Promise<ClosedRound> {
  const { plan, runId } = sitting;
  const { thread, ledger, briefing } = plan;
  const answers = facts.outcomes.flatMap(({ answer }) => answer ?? []);
  const now = answers.map(({ attempt: { reviewer, vendor } }) => ({ reviewer, vendor }));
  const everyone = [...(briefing.mode === 'full' ? [] : (ledger?.readers ?? [])), ...now];
  const readers = [...new Map(everyone.map((reader) => [`${reader.reviewer} ${reader.vendor}`, reader])).values()];
  const vendors = readers.map(({ vendor }) => vendor);
  if (!thread) return { findings: honourDismissals(facts.reported, plan.dismissed), vendors, notes: [] };

  // Answers that the ledger has already heard are no new round, and change no finding's state.
  const isReplay = ledger && facts.outcomes.every(({ answer }) => wasHeard(plan, answer));
  const next: Ledger = isReplay
    ? { ...ledger, run: runId }
    : {
        ...(await carryForward(sitting, facts)),
        key: thread,
        run: runId,
        round: (ledger?.round ?? 0) + 1,
        state: plan.target.state,
        heard: [...new Set([...heardBy(plan), ...answers.flatMap(({ storedAs }) => storedAs ?? [])])],
        readers,
        maskedFiles: closedFiles(plan),
        unconfirmed: facts.coverage.unconfirmed,
        conversation: conversationOf(plan, runId, facts.outcomes),
      };
  next.findings = honourDismissals(next.findings, plan.dismissed);
  const { findings, saved } = plan.options.blind
    ? { findings: next.findings, saved: save(runPath(env, runId, PENDING_LEDGER), next) }
    : await recordRound(env, next);
  const notes = saved ? [] : ['The ledger could not be written, so the next round will not know of this one.'];
  return { findings, vendors, round: { number: next.round, mode: briefing.mode }, notes };
}

async function carryForward({ plan, tree, runId }: Sitting, facts: RoundFacts) {
  const known = [...(plan.ledger?.findings ?? []), ...(plan.ledger?.settled ?? [])];
  const { findings: earlier, standing } = await relocate(known, plan.target, tree);
  const evidence = { rulings: rulingsOf(plan, facts.outcomes), standing, echoes: echoesIn(plan, facts) };
  const all = reconcile(earlier, facts.reported, evidence);
  const wasSettled = ({ id, state }: Finding) =>
    state === 'fixed' && known.some((old) => old.id === id && old.state === 'fixed');
  const findings = all.filter((finding) => !wasSettled(finding));
  const settled = all.filter(wasSettled).slice(0, MOST_SETTLED);
  const fixedBy = Object.fromEntries([
    ...settled.map(({ id }) => [id, plan.ledger?.fixedBy[id] ?? '']),
    ...findings.filter(({ state }) => state === 'fixed').map(({ id }) => [id, runId]),
  ]);
  return { findings, settled, fixedBy };
}

function echoesIn(plan: Plan, { reported, outcomes }: RoundFacts): Set<string> {
  const claims = outcomes.flatMap(({ answer }) => (answer && !wasHeard(plan, answer) ? answer.reply.findings : []));
  const isNews = ({ title }: { title: string }) => claims.some((claim) => claim.title === title);
  const echoes = reported.filter((each) => each.origin !== 'local' && ![each, ...(each.merged ?? [])].some(isNews));
  return new Set(echoes.map(({ id }) => id));
}

/**
 * A finding is fixed only on the word of a reviewer that was asked about it and read its whole part. An answer
 * that has had its say may since have been overruled.
 */
export function rulingsOf(plan: Plan, outcomes: ShardOutcome[]) {
  return outcomes.flatMap(({ shard, answer, confirmed }) => {
    const asked = new Set(briefingFor(plan, shard).open.map(({ id }) => id));
    const counts = confirmed && !wasHeard(plan, answer);
    return (answer?.reply.prior ?? []).filter(({ id, state }) => asked.has(id) && (counts || state === 'open'));
  });
}
