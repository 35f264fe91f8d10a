import { type Context, InputError, keepRefusal, refusal, suggest } from '@adv-review/core';
import type { Command, Task } from './command.ts';
import { parseArguments, showAbout } from './command-line.ts';
import { print } from './output.ts';
import { present } from './present.ts';
import { capabilitiesOf } from './terminal/capabilities.ts';

type Loaders = Record<string, () => Promise<{ default: Command }>>;

/** As `--help` lists them. */
const BY_TASK: Record<string, Loaders> = {
  'Review your work': {
    review: () => import('./commands/review.ts'),
    check: () => import('./commands/check.ts'),
    findings: () => import('./commands/findings.ts'),
    dismiss: () => import('./commands/dismiss.ts'),
  },
  'Prove and fix what was found': {
    prove: () => import('./commands/prove.ts'),
    fix: () => import('./commands/fix.ts'),
    apply: () => import('./commands/apply.ts'),
  },
  'Pull requests': {
    post: () => import('./commands/post.ts'),
    ci: () => import('./commands/ci.ts'),
    'request-copilot': () => import('./commands/request-copilot.ts'),
  },
  'Ask another model': {
    ask: () => import('./commands/ask.ts'),
    'call-external': () => import('./commands/call-external.ts'),
  },
  Runs: {
    status: () => import('./commands/status.ts'),
    result: () => import('./commands/result.ts'),
    cancel: () => import('./commands/cancel.ts'),
    stats: () => import('./commands/stats.ts'),
    purge: () => import('./commands/purge.ts'),
  },
  'Set up': {
    doctor: () => import('./commands/doctor.ts'),
    install: () => import('./commands/install.ts'),
    uninstall: () => import('./commands/uninstall.ts'),
    route: () => import('./commands/route.ts'),
    models: () => import('./commands/models.ts'),
  },
  'For agents and hooks': {
    'cross-validate': () => import('./commands/cross-validate.ts'),
    'detect-host': () => import('./commands/detect-host.ts'),
    hook: () => import('./commands/hook.ts'),
    mcp: () => import('./commands/mcp.ts'),
  },
};
const COMMANDS: Loaders = Object.assign({}, ...Object.values(BY_TASK));

const loadAll = (loaders: Loaders) => Promise.all(Object.values(loaders).map(async (load) => (await load()).default));

export async function loadTasks(): Promise<Task[]> {
  return Promise.all(
    Object.entries(BY_TASK).map(async ([title, loaders]) => ({ title, commands: await loadAll(loaders) })),
  );
}

const HELP = ['--help', '-h', 'help'];
const ABOUT_THE_PROGRAM = [...HELP, '--version', 'completion', '--get-yargs-completions'];

/** Returns the exit code. */
export async function runProgram([name = '--help', ...rest]: string[], context: Context): Promise<number> {
  if (ABOUT_THE_PROGRAM.includes(name)) {
    const argv = name === 'help' ? [...rest, '--help'] : [name, ...rest];
    const namesCommand = argv.some((word) => Object.hasOwn(COMMANDS, word));
    if (!HELP.includes(name) || namesCommand) return showAbout(argv, await loadAll(COMMANDS));
    const { renderOverview } = await import('./terminal/overview.ts');
    print(renderOverview(await loadTasks(), capabilitiesOf(process.stdout, context.env)));
    return 0;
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
