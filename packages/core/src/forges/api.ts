// A forge's API, through the `api` command of its own CLI, which holds the user's login.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { type Context, InputError } from '../model/context.ts';
import { oneLine } from '../system/controls.ts';
import { DEADLINE_MS, type runProgram } from './program.ts';

/** Before the second and the third try. */
const PAUSES_MS = [1000, 4000];
/** A rate limit that lasts longer is reported. */
const LONGEST_PAUSE_MS = 10_000;
const GATEWAY_FAULTS = [502, 503, 504];
const LONGEST_COMPLAINT = 300;

export const commitId = z.string().check(z.regex(/^[\da-f]{40,64}$/));
const queryFaults = z.object({ errors: z.array(z.object({ message: z.string() })) });

/** A forge refused a request, or could not be reached. */
export class ForgeError extends InputError {
  /** The HTTP status: 0 without a response, and 429 for every kind of rate limit. */
  status = 0;
  /** The forge's own words for what it found wrong with the request. */
  reasons: string[] = [];
  /** Set where the forge only wants the request later: how much later, or 0 if it does not say. */
  pauseMs?: number;

  constructor(message: string, facts?: Partial<ForgeError>) {
    super(message);
    Object.assign(this, facts);
  }
}

export const hasStatus = (error: unknown, status: number): error is ForgeError =>
  error instanceof ForgeError && error.status === status;

/** No answer, or a server's error: it may pass, and a write may have been carried out all the same. */
export const isInconclusive = (error: unknown): error is ForgeError =>
  error instanceof ForgeError && (error.status === 0 || error.status >= 500);

export const unlessMissing = <T>(request: Promise<T>): Promise<T | undefined> =>
  request.catch((error) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));

export const brief = (text: string) => oneLine(text).slice(0, LONGEST_COMPLAINT).replace(/\.$/, '');

/** For a refusal that is neither about the login nor a rate limit. */
export function plainRefusal(host: string, status: number, words: string, reasons: string[] = []): ForgeError {
  const advice = status === 403 ? " Check the token's permissions." : status >= 500 ? ' Try again.' : '';
  return new ForgeError(`${host} answered ${status}: ${words}.${advice}`, { status, reasons });
}

export interface ApiClient {
  program: string;
  host: string;
  run(args: string[], input?: string): ReturnType<typeof runProgram>;
  refusal(status: number, header: (name: string) => string, text: string): ForgeError;
}

/** Every failure is a `ForgeError` of one line. */
export function openApi({ program, host, run, refusal }: ApiClient, context: Context) {
  const pause = (ms: number) => sleep(ms, undefined, { signal: context.signal });

  async function sendOnce<T>(method: string, path: string, schema: z.ZodMiniType<T>, body?: object) {
    const sending = body ? [`--method=${method}`, '--input=-', '--header=Content-Type: application/json'] : [];
    const { timedOut, stdout, stderr } = await run(['--include', path, ...sending], body && JSON.stringify(body));
    const [, status, head = '', text = ''] = /^HTTP\/[\d.]+ (\d{3})(.*?)\r?\n\r?\n(.*)/s.exec(stdout) ?? [];
    if (!status || timedOut) {
      const why = timedOut ? `no answer in ${DEADLINE_MS / 1000}s` : brief(stderr);
      throw new ForgeError(`${program} could not reach ${host}: ${why}. Check the network, and try again.`);
    }
    const header = (name: string) => new RegExp(`^${name}: *(.*)`, 'im').exec(head)?.[1] ?? '';
    if (Number(status) >= 300) throw refusal(Number(status), header, text);
    // A query that fails in part still gets a 200, with nulls that would read as facts.
    const [fault] = (path === 'graphql' && parseJson(text, queryFaults)?.errors) || [];
    if (fault) throw new ForgeError(`${host} refused a query: ${brief(fault.message)}.`, { status: 400 });
    const value = parseJson(text, schema);
    if (value === undefined) throw new ForgeError(`${host} gave an answer to ${path} that cannot be read.`);
    return { value, hasMore: header('link').includes('rel="next"') };
  }

  /** Tries again only where that cannot write twice. */
  async function send<T>(method: string, path: string, schema: z.ZodMiniType<T>, body?: object) {
    const creates = method === 'POST' && path !== 'graphql';
    for (const usual of PAUSES_MS) {
      try {
        return await sendOnce(method, path, schema, body);
      } catch (error) {
        if (!(error instanceof ForgeError)) throw error;
        const asked = !creates && GATEWAY_FAULTS.includes(error.status) ? 0 : error.pauseMs;
        if (asked === undefined || asked > LONGEST_PAUSE_MS) throw error;
        await pause(asked || usual);
      }
    }
    return sendOnce(method, path, schema, body);
  }

  return {
    get: async <T>(path: string, schema: z.ZodMiniType<T>) => (await send('GET', path, schema)).value,
    put: async <T>(path: string, body: object, schema: z.ZodMiniType<T>) =>
      (await send('PUT', path, schema, body)).value,
    query: async <T>(query: string, schema: z.ZodMiniType<T>, variables?: object) =>
      (await send('POST', 'graphql', z.object({ data: schema }), { query, variables })).value.data,
    /** A forge can fail to answer a write that it carries out, so `readBack` then looks for what was to be made. */
    async create<T>(path: string, body: object, schema: z.ZodMiniType<T>, readBack: () => Promise<T | undefined>) {
      try {
        return (await send('POST', path, schema, body)).value;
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
    /** Page by page, since the CLIs' versions join pages differently. */
    async list<T>(path: string, item: z.ZodMiniType<T>): Promise<T[]> {
      const items: T[] = [];
      for (let page = 1; ; page++) {
        const { value, hasMore } = await send('GET', `${path}?per_page=100&page=${page}`, z.array(item));
        items.push(...value);
        if (!hasMore) return items;
      }
    },
  };
}
