import { type Context, InputError, keepRefusal, refusal, suggest } from '@adv-review/core';
import type { Command } from './command.ts';
import { parseArguments, showAbout } from './command-line.ts';
import { present } from './present.ts';

/** In the order that `--help` lists them. */
const COMMANDS: Record<string, () => Promise<{ default: Command }>> = {
  review: () => import('./commands/review.ts'),
  check: () => import('./commands/check.ts'),
  prove: () => import('./commands/prove.ts'),
  fix: () => import('./commands/fix.ts'),
  apply: () => import('./commands/apply.ts'),
  findings: () => import('./commands/findings.ts'),
  'call-external': () => import('./commands/call-external.ts'),
  'cross-validate': () => import('./commands/cross-validate.ts'),
  ask: () => import('./commands/ask.ts'),
  status: () => import('./commands/status.ts'),
  result: () => import('./commands/result.ts'),
  stats: () => import('./commands/stats.ts'),
  cancel: () => import('./commands/cancel.ts'),
  purge: () => import('./commands/purge.ts'),
  dismiss: () => import('./commands/dismiss.ts'),
  post: () => import('./commands/post.ts'),
  ci: () => import('./commands/ci.ts'),
  'request-copilot': () => import('./commands/request-copilot.ts'),
  'detect-host': () => import('./commands/detect-host.ts'),
  route: () => import('./commands/route.ts'),
  models: () => import('./commands/models.ts'),
  doctor: () => import('./commands/doctor.ts'),
  install: () => import('./commands/install.ts'),
  uninstall: () => import('./commands/uninstall.ts'),
  hook: () => import('./commands/hook.ts'),
  mcp: () => import('./commands/mcp.ts'),
};

const ABOUT_THE_PROGRAM = ['--help', '-h', 'help', '--version', 'completion', '--get-yargs-completions'];

/** Returns the exit code. */
export async function runProgram([name = '--help', ...rest]: string[], context: Context): Promise<number> {
  if (ABOUT_THE_PROGRAM.includes(name)) {
    const all = await Promise.all(Object.values(COMMANDS).map(async (load) => (await load()).default));
    return showAbout(name === 'help' ? [...rest, '--help'] : [name, ...rest], all);
  }
  const command = Object.hasOwn(COMMANDS, name) ? (await COMMANDS[name]?.())?.default : undefined;
  const { flags, readOptions } = parseArguments(command ? rest : [name, ...rest], command);
  try {
    if (!command) throw noSuchCommand(name);
    if (flags.help || flags.version) return await showAbout([name, flags.help ? '--help' : '--version'], [command]);
    return await command.run(readOptions(command), context);
  } catch (error) {
    if (!(error instanceof InputError || command?.kind)) throw error;
    // A script that asked for JSON gets a `failed` result, also when the command never began.
    const refused = refusal(command?.kind ?? 'review', error, context);
    if (flags.background && command?.options.background) keepRefusal(refused, context);
    return present(refused, { json: Boolean(flags.json), format: String(flags.format) }, context);
  }
}

function noSuchCommand(name: string): InputError {
  const advice = name.startsWith('-')
    ? 'Flags follow a command; adv-review --help lists them.'
    : suggest(name, Object.keys(COMMANDS));
  return new InputError(`There is no command ${JSON.stringify(name)}. ${advice}`);
}
