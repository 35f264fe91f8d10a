import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { type Context, InputError } from '../../model/context.ts';
import { oneLine } from '../../system/controls.ts';
import { DEADLINE_MS, findGh, runProgram } from './gh.ts';

/** Before the second and the third try. */
const PAUSES_MS = [1000, 4000];
/** A rate limit that lasts longer is reported. */
const LONGEST_PAUSE_MS = 10_000;
const GATEWAY_FAULTS = [502, 503, 504];
const NEEDS_LOGIN = 4;
const LONGEST_COMPLAINT = 300;

const detail = z.partial(z.object({ message: z.string(), field: z.string(), code: z.string() }));
const complaintSchema = z.object({ message: z.string(), errors: z.optional(z.array(z.union([z.string(), detail]))) });

/** GitHub refused a request, or could not be reached. */
export class GitHubError extends InputError {
  /** The HTTP status: 0 without a response, and 429 for every kind of rate limit. */
  status = 0;
  /** GitHub's own words for what it found wrong with the request. */
  reasons: string[] = [];
  /** Set where GitHub only wants the request later: how much later, or 0 if it does not say. */
  pauseMs?: number;

  constructor(message: string, facts?: Partial<GitHubError>) {
    super(message);
    Object.assign(this, facts);
  }
}

export const hasStatus = (error: unknown, status: number): error is GitHubError =>
  error instanceof GitHubError && error.status === status;

/** No answer, or a server's error: it may pass, and a write may have been carried out all the same. */
export const isInconclusive = (error: unknown): error is GitHubError =>
  error instanceof GitHubError && (error.status === 0 || error.status >= 500);

/** One host's API, through `gh api`. Every failure is a `GitHubError` of one line. */
export function openApi(host: string, context: Context) {
  const gh = findGh(context);

  const pause = (ms: number) => sleep(ms, undefined, { signal: context.signal });

  async function sendOnce<T>(path: string, schema: z.ZodMiniType<T>, body?: object) {
    const args = ['api', '--include', `--hostname=${host}`, path, ...(body ? ['--method=POST', '--input=-'] : [])];
    const { exitCode, timedOut, stdout, stderr } = await runProgram(gh, args, context, body && JSON.stringify(body));
    const [, status, head = '', text = ''] = /^HTTP\/[\d.]+ (\d{3})(.*?)\r?\n\r?\n(.*)/s.exec(stdout) ?? [];
    if (!status || timedOut) {
      if (exitCode === NEEDS_LOGIN) throw new GitHubError(`gh is not logged in. ${logIn(host)}`, { status: 401 });
      const why = timedOut ? `no answer in ${DEADLINE_MS / 1000}s` : brief(stderr);
      throw new GitHubError(`gh could not reach ${host}: ${why}. Check the network, and try again.`);
    }
    const header = (name: string) => new RegExp(`^${name}: *(.*)`, 'im').exec(head)?.[1] ?? '';
    if (Number(status) >= 300) throw refusal(host, Number(status), header, text);
    const value = parseJson(text, schema);
    if (value === undefined) throw new GitHubError(`${host} gave an answer to ${path} that cannot be read.`);
    return { value, hasMore: header('link').includes('rel="next"') };
  }

  /** Tries again only where that cannot write twice. */
  async function send<T>(path: string, schema: z.ZodMiniType<T>, body?: object) {
    for (const usual of PAUSES_MS) {
      try {
        return await sendOnce(path, schema, body);
      } catch (error) {
        if (!(error instanceof GitHubError)) throw error;
        const asked = !body && GATEWAY_FAULTS.includes(error.status) ? 0 : error.pauseMs;
        if (asked === undefined || asked > LONGEST_PAUSE_MS) throw error;
        await pause(asked || usual);
      }
    }
    return sendOnce(path, schema, body);
  }

  return {
    get: async <T>(path: string, schema: z.ZodMiniType<T>) => (await send(path, schema)).value,
    query: async <T>(query: string, schema: z.ZodMiniType<T>) => (await send('graphql', schema, { query })).value,
    /** GitHub can fail to answer a write that it carries out, so `readBack` then looks for what was to be made. */
    async create<T>(path: string, body: object, schema: z.ZodMiniType<T>, readBack: () => Promise<T | undefined>) {
      try {
        return (await send(path, schema, body)).value;
      } catch (error) {
        if (!isInconclusive(error)) throw error;
        for (const ms of [0, ...PAUSES_MS]) {
          await pause(ms);
          const made = await readBack().catch(() => Promise.reject(error));
          if (made) return made;
        }
        throw error;
      }
    },
    /** Page by page, since versions of `gh api --paginate` join pages differently. */
    async list<T>(path: string, item: z.ZodMiniType<T>): Promise<T[]> {
      const items: T[] = [];
      for (let page = 1; ; page++) {
        const { value, hasMore } = await send(`${path}?per_page=100&page=${page}`, z.array(item));
        items.push(...value);
        if (!hasMore) return items;
      }
    },
  };
}

/** gh reads `GH_TOKEN` only for the hosts that GitHub runs itself. */
function logIn(host: string): string {
  const variable = host === 'github.com' || host.endsWith('.ghe.com') ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN';
  return `Run \`gh auth login --hostname ${host}\`, or set ${variable}.`;
}

const brief = (text: string) => oneLine(text).slice(0, LONGEST_COMPLAINT).replace(/\.$/, '');

function refusal(host: string, status: number, header: (name: string) => string, text: string): GitHubError {
  const { message = '', errors = [] } = parseJson(text, complaintSchema) ?? {};
  const reasons = errors
    .map((error) => (typeof error === 'string' ? error : (error.message ?? [error.field, error.code].join(' '))).trim())
    .filter(Boolean);
  const words = brief([message, ...reasons].filter(Boolean).join('; ')) || 'no reason was given';
  if (status === 401) return new GitHubError(`gh is not logged in to ${host} (${words}). ${logIn(host)}`, { status });

  // The limit on creating content also comes as a failed validation.
  const isTooQuick = status === 422 && /submitted too quickly|\babuse\b/i.test(words);
  if (isTooQuick || status === 429 || (status === 403 && /rate limit|abuse detection/i.test(message))) {
    const [pause, reset] = [Number(header('retry-after')) || 0, Number(header('x-ratelimit-reset'))];
    const resets = header('x-ratelimit-remaining') === '0' && reset > 0;
    const when = pause ? `in ${pause}s` : resets ? `after ${new Date(reset * 1000).toISOString()}` : 'in a minute';
    const cause = `The rate limit of ${host} is used up${isTooQuick ? ` (${words})` : ''}.`;
    const pauseMs = pause || isTooQuick ? pause * 1000 : undefined;
    return new GitHubError(`${cause} Try again ${when}.`, { status: 429, pauseMs });
  }
  const advice = status === 403 ? " Check the token's permissions." : status >= 500 ? ' Try again.' : '';
  return new GitHubError(`${host} answered ${status}: ${words}.${advice}`, { status, reasons });
}
