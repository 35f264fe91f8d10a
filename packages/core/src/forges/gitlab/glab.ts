import { parseJson } from '@adv-review/adapters/common/json';
import type { Env } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { findProgram } from '../../git/trusted-path.ts';
import { type Context, InputError } from '../../model/context.ts';
import { shellWord } from '../../system/template.ts';
import { brief, ForgeError, openApi, plainRefusal } from '../api.ts';
import { runProgram } from '../program.ts';
import { hostOf } from './address.ts';

// Older versions know the first only without its prefix.
const OFFLINE = { GLAB_CHECK_UPDATE: 'false', CHECK_UPDATE: 'false', GLAB_SEND_TELEMETRY: 'false' };
// In a repository, glab would take its host and a config from that.
const QUIET = { ...OFFLINE, GLAB_DEBUG_HTTP: undefined, GIT_DIR: '/nonexistent' };
/** For every host, these would answer in place of the config. */
const WITHOUT_TOKENS = { GITLAB_TOKEN: undefined, GITLAB_ACCESS_TOKEN: undefined, OAUTH_TOKEN: undefined };

const complaintSchema = z.partial(z.object({ message: z.unknown(), error: z.string(), error_description: z.string() }));

/** An installation of GitLab. */
export interface Instance {
  host: string;
  /** What stands before a project's path in its URLs: nothing, or `gitlab/`. */
  folder: string;
  /** What points glab at it. */
  env: Env;
}

function findGlab(context: Context): string {
  const path = findProgram('glab', context);
  if (path) return path;
  throw new InputError(
    'The GitLab CLI, glab, is not on PATH. Install it (https://gitlab.com/gitlab-org/cli) and run: glab auth login',
  );
}

const runGlab = (args: string[], context: Context, env: Env, input?: string) =>
  runProgram(findGlab(context), args, context, { input, env: { ...QUIET, ...env } });

/** glab would send `GITLAB_TOKEN` to any host that we named, so only those that the user gave it count. */
export async function findInstance(host: string, context: Context): Promise<Instance | undefined> {
  const { GITLAB_HOST, GITLAB_URI, GL_HOST } = context.env;
  const [, scheme, given = '', path = ''] =
    /^(?:(https?):\/\/)?([^/]+)\/?(.*?)\/*$/i.exec((GITLAB_HOST || GITLAB_URI || GL_HOST || '').trim()) ?? [];
  const named = hostOf(given);
  const folderOf = (text: string) => text.replace(/^\/+|\/+$/g, '').replace(/.$/, '$&/');
  // An SSH remote has no port of the web.
  const isNamed = host === named || host === named.replace(/:\d+$/, '');
  if (!isNamed && host === 'gitlab.com') return { host, folder: '', env: { GITLAB_HOST: host } };
  if (!isNamed && !findProgram('glab', context)) return undefined;

  const setting = async (key: string) => {
    const args = ['config', 'get', key, `--host=${isNamed ? named : host}`];
    return (await runGlab(args, context, WITHOUT_TOKENS)).stdout.trim();
  };
  if (!isNamed && !(await setting('token'))) return undefined;
  const stated = isNamed ? path : '';
  const folder =
    stated ||
    (await Promise.all([setting('subfolder'), setting('api_host')]).then(
      ([own, api]) => own || api.replace(/^[^/]*/, ''),
    ));
  if (!isNamed) return { host, folder: folderOf(folder), env: { GITLAB_HOST: host } };
  // glab overlooks the scheme in the variable.
  const env = {
    GITLAB_HOST: [named, path].filter(Boolean).join('/'),
    ...(scheme && { API_PROTOCOL: scheme.toLowerCase() }),
  };
  return { host: named, folder: folderOf(folder), env };
}

export const logIn = (host: string): string =>
  `Run \`glab auth login --hostname ${host}\`, or set ${host === 'gitlab.com' ? '' : 'GITLAB_HOST and '}GITLAB_TOKEN.`;

/** For git. With a token from a variable glab gives no user's name, and GitLab takes any but none. */
export function credentialHelper(context: Context): string {
  const offline = Object.entries(OFFLINE).map((variable) => variable.join('='));
  const glab = [...offline, shellWord(findGlab(context))].join(' ');
  return `!f() { ${glab} auth git-credential "$1" | sed 's/^username=$/username=oauth2/'; }; f`;
}

export function openGitLab({ host, env }: Instance, context: Context) {
  // Without the flag, older versions lose the host's login for GraphQL. It takes no port or folder.
  const flag = /[:/]/.test(env.GITLAB_HOST ?? '') ? [] : [`--hostname=${host}`];
  const run = (args: string[], input?: string) => runGlab(['api', ...flag, ...args], context, env, input);
  return openApi({ program: 'glab', host, run, refusal: (...answer) => refusal(host, ...answer) }, context);
}

function refusal(host: string, status: number, header: (name: string) => string, text: string): ForgeError {
  const { message, error, error_description: description } = parseJson(text, complaintSchema) ?? {};
  // A failed validation comes as an object, by field.
  const said = typeof message === 'string' ? message : JSON.stringify(message);
  const words = brief(said ?? description ?? error ?? '') || 'no reason was given';
  if (status === 401) return new ForgeError(`glab is not logged in to ${host} (${words}). ${logIn(host)}`, { status });
  if (status !== 429) return plainRefusal(host, status, words);
  const pause = Number(header('retry-after')) || 0;
  const when = pause ? `in ${pause}s` : 'in a minute';
  return new ForgeError(`The rate limit of ${host} is used up. Try again ${when}.`, {
    status,
    pauseMs: pause * 1000 || undefined,
  });
}
