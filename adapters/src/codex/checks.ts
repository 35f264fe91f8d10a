import { pickEnv } from '../common/env.ts';
import type { Login, Machine } from '../types.ts';
import { DISABLED_FEATURES, EXEC, ISOLATION } from './invocation.ts';
import { overrideArgs } from './overrides.ts';
import { homeVariables, providerOf } from './provider.ts';
import { NO_FILES, SHELL_SETTINGS } from './sandbox.ts';

export async function login(machine: Machine): Promise<Login> {
  const provider = providerOf(machine);
  if (provider.kind === 'failure') return { state: 'unknown', detail: provider.message };
  if (!provider.account) {
    const variable = provider.table?.env_key;
    if (variable && machine.env[variable]) return { state: 'ok', detail: `${variable} is set` };
    const detail = variable ? `${variable} is not set` : `The provider "${provider.id}" has its own credentials`;
    return { state: 'unknown', detail };
  }
  // `login status` overlooks this one.
  if (provider.account.env.CODEX_API_KEY) return { state: 'ok', detail: 'An API key from the environment' };

  const env = { ...pickEnv(machine.env, homeVariables), ...provider.account.env };
  const { exitCode, stderr } = await machine.probe(['login', 'status'], { env });
  // For a key, the line goes on to show a part of it.
  const detail = stderr.trim().split('\n').at(-1)?.split(' - ')[0] ?? '';
  return { state: exitCode === 0 ? 'ok' : /not logged in/i.test(detail) ? 'logged-out' : 'unknown', detail };
}

/** With an empty prompt, Codex checks its flags and settings and then stops. It names one fault a run. */
export async function rejectedFlags(machine: Machine): Promise<string[]> {
  const settings = { ...ISOLATION, ...NO_FILES, ...SHELL_SETTINGS, model_reasoning_effort: 'high' };
  let options = [
    ...[...EXEC.slice(1), '--ignore-user-config', '--ephemeral'].map((flag) => ({ name: flag, args: [flag] })),
    { name: '--cd', args: ['--cd', '.'] },
    { name: '--model', args: ['--model=any'] },
    { name: '--output-schema', args: ['--output-schema', 'schema.json'] },
    ...[...DISABLED_FEATURES, 'shell_tool'].map((name) => ({ name, args: ['--disable', name] })),
    ...Object.entries(settings).map(([name, value]) => ({ name, args: overrideArgs({ [name]: value }) })),
  ];
  const rejected: string[] = [];
  for (;;) {
    const args = ['exec', ...options.flatMap((option) => option.args), '-'];
    const { stderr } = await machine.probe(args, { env: pickEnv(machine.env, homeVariables), input: '' });
    const fault = stderr.match(/(?:unexpected argument '|configuration field `|feature flag: )([\w.-]+)/i)?.[1];
    if (!fault) return rejected;
    rejected.push(fault);
    const rest = options.filter(({ name, args }) => args[0] !== fault && !`${name}.`.startsWith(`${fault}.`));
    if (rest.length === options.length) return rejected;
    options = rest;
  }
}
