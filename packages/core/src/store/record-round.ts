// Rounds overlap, and a blind one may be filed long after others. So a round is joined to the ledger, never put over it.
import type { Env } from '@adv-review/adapters/types';
import { recognise } from '../findings/reconcile.ts';
import { counts } from '../findings/verdict.ts';
import type { Finding } from '../model/result.ts';
import { remove, save } from '../system/files.ts';
import { exclusively } from '../system/lock.ts';
import { type Ledger, ledgerPath, readLedger, threadPath } from './ledger.ts';

/** What a run found, where it made no round or has recorded it already. */
type Report = Pick<Ledger, 'key' | 'run' | 'findings'>;

const NO_ROUND: Omit<Ledger, 'key'> = {
  run: '',
  round: 0,
  state: '',
  heard: [],
  readers: [],
  unconfirmed: [],
  maskedFiles: [],
  findings: [],
  settled: [],
  fixedBy: {},
};

/** Returns the run's findings under the ledger's ids, with whatever else is open in the thread. */
export function recordRound(env: Env, news: Ledger | Report): Promise<{ findings: Finding[]; saved: boolean }> {
  const { key, run } = news;
  return exclusively(ledgerPath(env, key), () => {
    const stored = readLedger(env, key) ?? { ...NO_ROUND, key };
    const own = recognise([...stored.findings, ...stored.settled], news.findings);
    const ours = { ...('round' in news ? news : stored), run, findings: own };
    const leads = run === stored.run || ('round' in news && run > stored.run);
    const next = leads ? join(ours, stored) : join(stored, ours);
    const saved = save(ledgerPath(env, key), next);

    const replaced = stored.conversation?.run;
    if (saved && replaced && replaced !== next.conversation?.run) remove(threadPath(env, key, replaced));
    const missed = next.findings.filter(
      (finding) => counts(finding) && !own.some(({ id, state }) => id === finding.id && state !== 'fixed'),
    );
    const reopened = missed.map((finding): Finding => ({ ...finding, state: 'open' }));
    return { findings: [...without(own, missed), ...reopened], saved };
  });
}

/** `lead` knows better, but for what it never heard of, and what it had closed before `other` began. */
function join(lead: Ledger, other: Report): Ledger {
  const known = new Map([...lead.settled, ...lead.findings].map((finding) => [finding.id, finding]));
  const absorbed = new Set(lead.findings.flatMap(({ merged = [] }) => merged.map(({ id }) => id)));
  const added = other.findings.flatMap((finding): Finding | [] => {
    const held = known.get(finding.id);
    if (!held) return finding.state === 'fixed' || absorbed.has(finding.id) ? [] : finding;
    if (!counts(finding)) return [];
    if (held.state === 'fixed') return (lead.fixedBy[held.id] ?? '') <= other.run ? finding : [];
    return counts(held) && finding.severity < held.severity ? finding : [];
  });
  const findings = [...without(lead.findings, added), ...added];
  return { ...lead, findings, settled: without(lead.settled, findings) };
}

function without(findings: Finding[], others: Finding[]): Finding[] {
  const ids = new Set(others.map(({ id }) => id));
  return findings.filter(({ id }) => !ids.has(id));
}
