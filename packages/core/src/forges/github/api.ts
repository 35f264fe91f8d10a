import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import type { Context } from '../../model/context.ts';
import { findGh, runProgram } from './program.ts';
import { GitHubError, isInconclusive, type Response, refusal, unanswered } from './refusal.ts';

/** Before the second and the third try. */
const PAUSES_MS = [1000, 4000];
/** A rate limit that lasts longer is reported. */
const LONGEST_PAUSE_MS = 10_000;
const GATEWAY_FAULTS = [502, 503, 504];

export type Api = ReturnType<typeof openApi>;

/** One host's API, through `gh api`. Every failure is a `GitHubError` of one line. */
export function openApi(host: string, context: Context) {
  const gh = findGh(context);

  const pause = (ms: number) => sleep(ms, undefined, { signal: context.signal });

  async function sendOnce<T>(path: string, schema: z.ZodMiniType<T>, body?: object) {
    const args = ['api', '--include', `--hostname=${host}`, path, ...(body ? ['--method=POST', '--input=-'] : [])];
    const output = await runProgram(gh, args, context, body && JSON.stringify(body));
    const response = readResponse(output.stdout);
    if (!response || output.timedOut) throw unanswered(host, output);
    if (response.status >= 300) throw refusal(host, response);
    const value = parseJson(response.text, schema);
    if (value === undefined) throw new GitHubError(`${host} gave an answer to ${path} that cannot be read.`, 0);
    return { value, hasMore: response.header('link').includes('rel="next"') };
  }

  /** Tries again only where that cannot write twice. */
  async function send<T>(path: string, schema: z.ZodMiniType<T>, body?: object) {
    for (const usual of PAUSES_MS) {
      try {
        return await sendOnce(path, schema, body);
      } catch (error) {
        if (!(error instanceof GitHubError)) throw error;
        const asked = !body && GATEWAY_FAULTS.includes(error.status) ? 0 : error.facts.pauseMs;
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

function readResponse(stdout: string): Response | undefined {
  const status = Number(/^HTTP\/[\d.]+ (\d{3})/.exec(stdout)?.[1]);
  const gap = /\r?\n\r?\n/.exec(stdout);
  if (!status || !gap) return undefined;
  const head = stdout.slice(0, gap.index);
  const header = (name: string) => new RegExp(`^${name}: *(.*)`, 'im').exec(head)?.[1] ?? '';
  return { status, header, text: stdout.slice(gap.index + gap[0].length) };
}
