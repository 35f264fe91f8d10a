import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { InputError } from '../../model/context.ts';
import { oneLine } from '../../system/controls.ts';
import { DEADLINE_MS, type Output } from './program.ts';

interface Facts {
  /** GitHub's own words for what it found wrong with the request. */
  reasons?: string[];
  /** Set where GitHub only wants the request later: how much later, or 0 if it does not say. */
  pauseMs?: number;
}

/** GitHub refused a request, or could not be reached. */
export class GitHubError extends InputError {
  /** The HTTP status: 0 without a response, and 429 for every kind of rate limit. */
  readonly status: number;
  readonly facts: Facts;

  constructor(message: string, status: number, facts: Facts = {}) {
    super(message);
    this.status = status;
    this.facts = facts;
  }
}

export const hasStatus = (error: unknown, status: number): error is GitHubError =>
  error instanceof GitHubError && error.status === status;

/** No answer, or a server's error: it may pass, and a write may have been carried out all the same. */
export const isInconclusive = (error: unknown): error is GitHubError =>
  error instanceof GitHubError && (error.status === 0 || error.status >= 500);

export interface Response {
  status: number;
  header(name: string): string;
  text: string;
}

const NEEDS_LOGIN = 4;
const LONGEST_COMPLAINT = 300;

const detail = z.partial(z.object({ message: z.string(), field: z.string(), code: z.string() }));
const complaintSchema = z.object({ message: z.string(), errors: z.optional(z.array(z.union([z.string(), detail]))) });

/** gh reads `GH_TOKEN` only for the hosts that GitHub runs itself. */
function logIn(host: string): string {
  const variable = host === 'github.com' || host.endsWith('.ghe.com') ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN';
  return `Run \`gh auth login --hostname ${host}\`, or set ${variable}.`;
}

const brief = (text: string) => oneLine(text).slice(0, LONGEST_COMPLAINT).replace(/\.$/, '');

export function unanswered(host: string, { exitCode, timedOut, stderr }: Output): GitHubError {
  if (exitCode === NEEDS_LOGIN) return new GitHubError(`gh is not logged in. ${logIn(host)}`, 401);
  const why = timedOut ? `no answer in ${DEADLINE_MS / 1000}s` : brief(stderr);
  return new GitHubError(`gh could not reach ${host}: ${why}. Check the network, and try again.`, 0);
}

export function refusal(host: string, { status, header, text }: Response): GitHubError {
  const { message = '', errors = [] } = parseJson(text, complaintSchema) ?? {};
  const reasons = errors
    .map((error) => (typeof error === 'string' ? error : (error.message ?? [error.field, error.code].join(' '))).trim())
    .filter(Boolean);
  const words = brief([message, ...reasons].filter(Boolean).join('; ')) || 'no reason was given';
  if (status === 401) return new GitHubError(`gh is not logged in to ${host} (${words}). ${logIn(host)}`, status);

  // The limit on creating content also comes as a failed validation.
  const isTooQuick = status === 422 && /submitted too quickly|\babuse\b/i.test(words);
  if (isTooQuick || status === 429 || (status === 403 && /rate limit|abuse detection/i.test(message))) {
    const [pause, reset] = [Number(header('retry-after')) || 0, Number(header('x-ratelimit-reset'))];
    const resets = header('x-ratelimit-remaining') === '0' && reset > 0;
    const when = pause ? `in ${pause}s` : resets ? `after ${new Date(reset * 1000).toISOString()}` : 'in a minute';
    const cause = `The rate limit of ${host} is used up${isTooQuick ? ` (${words})` : ''}.`;
    return new GitHubError(`${cause} Try again ${when}.`, 429, pause || isTooQuick ? { pauseMs: pause * 1000 } : {});
  }
  const advice = status === 403 ? " Check the token's permissions." : status >= 500 ? ' Try again.' : '';
  return new GitHubError(`${host} answered ${status}: ${words}.${advice}`, status, { reasons });
}
