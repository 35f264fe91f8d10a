import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { type Context, InputError } from '../context.ts';
import { oneLine } from '../report/markup.ts';
import { DEADLINE_MS, findGh, type Output, runProgram } from './program.ts';

/** GitHub refused a request, or could not be reached. */
export class GitHubError extends InputError {
  /** The HTTP status: 0 without a response, and 429 for every kind of rate limit. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export const hasStatus = (error: unknown, status: number): error is GitHubError =>
  error instanceof GitHubError && error.status === status;

interface Response {
  status: number;
  header(name: string): string;
  text: string;
}

const NEEDS_LOGIN = 4;
const LONGEST_COMPLAINT = 300;

const complaintSchema = z.object({
  message: z.string(),
  errors: z.optional(z.array(z.union([z.string(), z.object({ message: z.optional(z.string()) })]))),
});

export type Api = ReturnType<typeof openApi>;

/** One host's API, through `gh api`. Every failure is a `GitHubError` of one line. */
export function openApi(host: string, context: Context) {
  const gh = findGh(context);

  async function send<T>(path: string, schema: z.ZodMiniType<T>, body?: object) {
    const args = ['api', '--include', `--hostname=${host}`, path, ...(body ? ['--method=POST', '--input=-'] : [])];
    const output = await runProgram(gh, args, context, body && JSON.stringify(body));
    const response = readResponse(output.stdout);
    if (!response || output.timedOut) throw unanswered(host, output);
    if (response.status >= 300) throw refusal(host, response);
    const value = parseJson(response.text, schema);
    if (value === undefined) throw new GitHubError(`${host} gave an answer to ${path} that cannot be read.`, 0);
    return { value, hasMore: response.header('link').includes('rel="next"') };
  }

  return {
    get: async <T>(path: string, schema: z.ZodMiniType<T>) => (await send(path, schema)).value,
    post: async <T>(path: string, body: object, schema: z.ZodMiniType<T>) => (await send(path, schema, body)).value,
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

function readResponse(stdout: string): Response | undefined {
  const status = Number(/^HTTP\/[\d.]+ (\d{3})/.exec(stdout)?.[1]);
  const gap = /\r?\n\r?\n/.exec(stdout);
  if (!status || !gap) return undefined;
  const head = stdout.slice(0, gap.index);
  const header = (name: string) => new RegExp(`^${name}: *(.*)`, 'im').exec(head)?.[1] ?? '';
  return { status, header, text: stdout.slice(gap.index + gap[0].length) };
}

const logIn = (host: string) => `Run \`gh auth login --hostname ${host}\`, or set GH_TOKEN.`;
const brief = (text: string) => oneLine(text).slice(0, LONGEST_COMPLAINT).replace(/\.$/, '');

function unanswered(host: string, { exitCode, timedOut, stderr }: Output): GitHubError {
  if (exitCode === NEEDS_LOGIN) return new GitHubError(`gh is not logged in. ${logIn(host)}`, 401);
  const why = timedOut ? `no answer in ${DEADLINE_MS / 1000}s` : brief(stderr);
  return new GitHubError(`gh could not reach ${host}: ${why}. Check the network, and try again.`, 0);
}

function refusal(host: string, { status, header, text }: Response): GitHubError {
  const { message = '', errors = [] } = parseJson(text, complaintSchema) ?? {};
  const reasons = errors.map((error) => (typeof error === 'string' ? error : error.message));
  const words = brief([message, ...reasons].filter(Boolean).join('; ')) || 'no reason was given';
  if (status === 401) return new GitHubError(`gh is not logged in to ${host} (${words}). ${logIn(host)}`, status);
  if (status === 429 || (status === 403 && /rate limit/i.test(message))) {
    const [pause, reset] = [Number(header('retry-after')), Number(header('x-ratelimit-reset'))];
    const resets = header('x-ratelimit-remaining') === '0' && reset > 0;
    const when = pause ? `in ${pause}s` : resets ? `after ${new Date(reset * 1000).toISOString()}` : 'in a minute';
    return new GitHubError(`The rate limit of ${host} is used up. Try again ${when}.`, 429);
  }
  const advice = status === 403 ? " Check the token's permissions." : status >= 500 ? ' Try again.' : '';
  return new GitHubError(`${host} answered ${status}: ${words}.${advice}`, status);
}
