import { parseJson } from '@adv-review/adapters/common/json';
import * as z from 'zod/mini';
import { findProgram } from '../../git/trusted-path.ts';
import { type Context, InputError } from '../../model/context.ts';
import { brief, ForgeError, openApi, plainRefusal } from '../api.ts';
import { runProgram } from '../program.ts';

const NEEDS_LOGIN = 4;
const QUIET = { GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', GH_FORCE_TTY: undefined, GH_DEBUG: undefined };

const detail = z.partial(z.object({ message: z.string(), field: z.string(), code: z.string() }));
const complaintSchema = z.object({ message: z.string(), errors: z.optional(z.array(z.union([z.string(), detail]))) });

export function findGh(context: Context): string {
  const path = findProgram('gh', context);
  if (path) return path;
  throw new InputError(
    'The GitHub CLI, gh, is not on PATH. Install it (https://cli.github.com) and run: gh auth login',
  );
}

export const runGh = (args: string[], context: Context, input?: string) =>
  runProgram(findGh(context), args, context, { input, env: QUIET });

export function openGitHub(host: string, context: Context) {
  async function run(args: string[], input?: string) {
    const ended = await runGh(['api', `--hostname=${host}`, ...args], context, input);
    if (ended.exitCode === NEEDS_LOGIN) throw new ForgeError(`gh is not logged in. ${logIn(host)}`, { status: 401 });
    return ended;
  }
  return openApi({ program: 'gh', host, run, refusal: (...answer) => refusal(host, ...answer) }, context);
}

/** gh reads `GH_TOKEN` only for the hosts that GitHub runs itself. */
function logIn(host: string): string {
  const variable = host === 'github.com' || host.endsWith('.ghe.com') ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN';
  return `Run \`gh auth login --hostname ${host}\`, or set ${variable}.`;
}

function refusal(host: string, status: number, header: (name: string) => string, text: string): ForgeError {
  const { message = '', errors = [] } = parseJson(text, complaintSchema) ?? {};
  const reasons = errors
    .map((error) => (typeof error === 'string' ? error : (error.message ?? [error.field, error.code].join(' '))).trim())
    .filter(Boolean);
  const words = brief([message, ...reasons].filter(Boolean).join('; ')) || 'no reason was given';
  if (status === 401) return new ForgeError(`gh is not logged in to ${host} (${words}). ${logIn(host)}`, { status });

  // The limit on creating content also comes as a failed validation.
  const isTooQuick = status === 422 && /submitted too quickly|\babuse\b/i.test(words);
  if (isTooQuick || status === 429 || (status === 403 && /rate limit|abuse detection/i.test(message))) {
    const [pause, reset] = [Number(header('retry-after')) || 0, Number(header('x-ratelimit-reset'))];
    const resets = header('x-ratelimit-remaining') === '0' && reset > 0;
    const when = pause ? `in ${pause}s` : resets ? `after ${new Date(reset * 1000).toISOString()}` : 'in a minute';
    const cause = `The rate limit of ${host} is used up${isTooQuick ? ` (${words})` : ''}.`;
    const pauseMs = pause || isTooQuick ? pause * 1000 : undefined;
    return new ForgeError(`${cause} Try again ${when}.`, { status: 429, pauseMs });
  }
  return plainRefusal(host, status, words, reasons);
}
