import * as z from 'zod/mini';
import { parseJson } from '../common/json.ts';
import type { Login, Machine } from '../types.ts';
import { HANDSHAKE, ISOLATION_ENV } from './flags.ts';
import { providerOf } from './provider.ts';

const Status = z.object({ loggedIn: z.boolean(), authMethod: z.optional(z.string()) });

export async function login(machine: Machine): Promise<Login> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return { state: 'unknown', detail: provider.message };
  if (provider.settings.apiKeyHelper) return { state: 'ok', detail: 'A key from apiKeyHelper' };
  // Without the user's settings, which could sign it in to another vendor.
  const args = ['--setting-sources=', 'auth', 'status'];
  const { stdout, stderr } = await machine.probe(args, { env: { ...provider.env, ...ISOLATION_ENV } });
  const status = parseJson(stdout, Status);
  if (!status) return { state: 'unknown', detail: stderr.trim() };
  if (!status.loggedIn) return { state: 'logged-out', detail: 'Not logged in' };
  return { state: 'ok', detail: `Logged in (${status.authMethod})` };
}

/** Claude names one unknown option a run. It is given no prompt, so it calls no model. */
export async function rejectedFlags(machine: Machine): Promise<string[]> {
  // A missing file or conversation is an error too, but one that comes only after every option was accepted.
  let args = [
    ...HANDSHAKE.args,
    '--tools=Read',
    '--settings={}',
    '--effort=high',
    '--model=opus',
    '--json-schema={"type":"object"}',
    '--system-prompt-file=system.md',
    '--resume=00000000-0000-4000-8000-000000000000',
  ];
  const rejected: string[] = [];
  for (;;) {
    const { stderr } = await machine.probe(args, { env: ISOLATION_ENV, input: '' });
    const flag = stderr.match(/error: (?:unknown )?option '(--[\w-]+)/)?.[1];
    const rest = args.filter((arg) => arg.split('=')[0] !== flag);
    if (!flag || rest.length === args.length) return rejected;
    rejected.push(flag);
    args = rest;
  }
}
