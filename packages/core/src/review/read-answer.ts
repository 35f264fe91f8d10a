import { failure } from '@adv-review/adapters/common/failures';
import type { Failure } from '@adv-review/adapters/types';
import { type Reply, readReply } from '../findings/reply.ts';
import { isGrave } from '../findings/verdict.ts';
import type { Claim } from '../model/result.ts';
import { failureInReply } from '../reviewers/dispatch/non-answer.ts';
import type { Reading } from '../reviewers/dispatch/turn.ts';
import { repairPrompt } from './prompts/review.ts';

/** A blocker's label, as it heads a finding in any language. "No P0 or P1", "P0/P1" and "P1: none" are none. */
const BLOCKER_LABEL =
  /(?:^[\s\d.#*>-]*|[.!?:。][\s*]*|\[)P[01]\b(?![\s*\]]*(?:[/,&]|(?:or|and|findings?|issues?)\b|[:：–—-]?[\s*]*(?:none|0|n\/a|no \w+ found)\b))/im;
const BLOCKING_WORDS =
  /\b(?:do not|don't|must not|should not) (?:merge|ship)\b|\bno-ship\b|\bDO_NOT_MERGE\b|^[\s\d.#*>[-]*(?:critical|blocker)\b[\s*]*[:\]](?![\s*]*none)/im;
/** More than a greeting: it may be the review itself, in words that no pattern knows. */
const LONG_PROSE = 500;
const ONE_CLAUSE = /^(?:[^,.;]*sorry,)?[^,.;:]*\W*$/i;
const IN_PROSE = 'it seems to report a fault in prose, and the "findings" array does not hold it';

export interface Expectation {
  receipts: string[];
  /** A failure is shown even while a run is sealed, so there it may not quote the reply. */
  mayQuote: boolean;
  /** It has been asked to answer again already. */
  isRepair: boolean;
  /** Gets what a reviewer had found before it gave up. */
  onUnfinished(claims: Claim[]): void;
}

/** Whether an answer is a review, and if not, how it failed. */
export async function readAnswer(text: string, expected: Expectation): Promise<Reading<Reply>> {
  const quoted = (lead: string, words: string) => (expected.mayQuote ? ` ${lead}: ${words}` : '');
  const unreadable = (problem: string) => ({
    ...failure('invalid', `The reply could not be read: ${problem}.${quoted('It began', text)}`),
    repair: repairPrompt(problem),
  });
  const reply = await readReply(text);
  if ('problem' in reply) return unreadable(reply.problem);

  const excuse = excuseIn(reply);
  if (excuse) {
    expected.onUnfinished(reply.findings);
    return failure(excuse.outcome, `It did not carry out the review.${quoted('It said', reply.summary)}`);
  }
  if (hidesBlocker(reply, expected.isRepair)) return unreadable(IN_PROSE);
  if (reply.findings.length > 0 || expected.receipts.some((receipt) => reply.receipts.includes(receipt))) {
    return { kind: 'read', value: reply };
  }
  const doubt = 'It returned no receipt and no finding, so it may not have read the material.';
  return failure('unread', doubt + quoted('It said', reply.summary));
}

function excuseIn({ completed, summary, findings }: Reply): Pick<Failure, 'outcome'> | undefined {
  const excuse = failureInReply(summary);
  if (completed === false) return { outcome: excuse?.outcome === 'refused' ? 'refused' : 'unread' };
  // A schema can make a model that refuses fill in `true`, but then the refusal is all that it says.
  return findings.length === 0 && (completed === undefined || ONE_CLAUSE.test(summary)) ? excuse : undefined;
}

function hidesBlocker({ findings, prior, prose, summary }: Reply, isRepair: boolean): boolean {
  if (findings.some(isGrave) || prior.some(({ state }) => state === 'open')) return false;
  // Words about an earlier blocker may well name its rank.
  if (prior.length === 0 && (BLOCKER_LABEL.test(prose) || BLOCKER_LABEL.test(summary))) return true;
  return BLOCKING_WORDS.test(prose) || (!isRepair && findings.length === 0 && prose.length > LONG_PROSE);
}
