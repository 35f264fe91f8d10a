import { NOBODY } from '@adv-review/adapters/common/bill';
import { failure } from '@adv-review/adapters/common/failures';
import type { Env, Failure, FailureKind, Reviewer } from '@adv-review/adapters/types';
import { blameSandbox } from './guards.ts';
import type { Candidate, Installation } from './machine.ts';

const REJECTED_OPTION =
  /(unknown|unrecognized|unexpected) (option|argument|flag|feature flag|(configuration )?field)|flag provided but not defined/i;
const OUTDATED_CLIENT = /requires a newer version|(version|client)\b.{0,60}\b(too old|outdated|no longer supported)/i;
const FORBIDDEN = /(?<![\w:./-])403\b|forbidden|permission.(error|denied)|not.allowed/i;

/** A tool's failure, with the cause and the advice that fit it where its outcome alone would mislead. */
export async function explain(fault: Failure, candidate: Candidate, env: Env): Promise<Failure> {
  const { reviewer } = candidate;
  const { outcome, message } = fault;
  const sandboxed = blameSandbox(fault, env);
  if (sandboxed) return sandboxed;
  if (!reviewer.command) return fault;

  const old = ['crashed', 'empty', 'unsafe'].includes(outcome) && (await checkVersion(candidate));
  if (old) return { ...old, message: `${old.message} ${message}` };
  if (fault.fix) return fault;
  if (OUTDATED_CLIENT.test(message)) return { ...fault, outcome: 'missing', fix: updateAdvice(reviewer) };
  if (outcome === 'crashed' && REJECTED_OPTION.test(message)) {
    const cause = `This ${reviewer.label} is too old or too new for an option that a review gives it.`;
    const fix = `${updateAdvice(reviewer)}. If it is the newest, update adv-review.`;
    return { ...fault, message: `${cause} ${message}`, fix };
  }
  return outcome === 'auth' ? explainRejection(fault, candidate) : fault;
}

/** A tool also lists no model when it is too old for the question, or cannot write its own files. */
export async function whyNoModel(
  installation: Installation,
  env: Env,
): Promise<{ reason: string; outcome: FailureKind; fix?: string }> {
  const stderr = installation.failedProbes.at(-1)?.stderr;
  const cause =
    installation.refusal ??
    (stderr && ((await checkVersion(installation)) ?? blameSandbox(failure('crashed', stderr), env)));
  if (!cause) return { reason: 'no model is set up for it', outcome: 'auth' };
  const [firstSentence = ''] = cause.message.split(/\.(?: |$)/);
  return { reason: firstSentence, outcome: cause.outcome, fix: cause.fix };
}

/** Logging in is the first advice only where a login pays, and never against a 403: the provider knows who is calling. */
function explainRejection(fault: Failure, { reviewer, model, machine }: Candidate): Failure {
  const { message } = fault;
  const bill = reviewer.billing(model, machine);
  const another = `pick another with --with ${reviewer.name}:MODEL`;
  const asksForLogin = /revoked|expired|(log|sign) ?in again/i.test(message);
  if (FORBIDDEN.test(message) && !asksForLogin) {
    if (/subscri|upgrade/i.test(message)) {
      return { ...fault, fix: `This account has no plan that covers ${reviewer.label}. Subscribe, or use an API key.` };
    }
    if (/model|endpoints\.predict/i.test(message)) {
      return { ...fault, outcome: 'model', fix: `Get access to this model (on ${bill.text}), or ${another}.` };
    }
    const fix = `Check that the account (${bill.text}) may use this model from this network, or ${another}.`;
    return { ...fault, fix };
  }
  if (bill.kind === 'plan' || bill.text.startsWith(NOBODY.text)) return fault;
  // A login can take a key's place, but not that of a cloud's credentials.
  const orLogIn = /key/i.test(bill.text) ? `, or log in: \`${reviewer.fixes.login}\`` : '.';
  const fix = `Check or renew the credentials that ${reviewer.label} is set up with (${bill.text})${orLogIn}`;
  return { ...fault, fix };
}

export const versionIn = (output: string) => /\d+\.\d+[\w.+-]*/.exec(output)?.[0];

export function updateAdvice({ label, fixes }: Reviewer): string {
  return `Update ${label}: ${fixes.update ? `\`${fixes.update}\`, or else ` : ''}\`${fixes.install}\``;
}

/** It counts as `missing`, which has no cool-down: an update cures it at once. */
export function tooOld(reviewer: Reviewer, version: string | undefined): Failure | undefined {
  const { label, oldestVersion } = reviewer;
  if (!version || !oldestVersion || version.localeCompare(oldestVersion, 'en', { numeric: true }) >= 0)
    return undefined;
  const message = `${label} ${version} is too old: a review needs ${oldestVersion} or later.`;
  return failure('missing', message, { fix: updateAdvice(reviewer) });
}

/** Asked only of a tool that has failed, so that a healthy review starts nothing more. */
async function checkVersion({ reviewer, machine }: Installation): Promise<Failure | undefined> {
  if (!reviewer.oldestVersion) return undefined;
  return tooOld(reviewer, versionIn((await machine.probe(['--version'])).stdout));
}
