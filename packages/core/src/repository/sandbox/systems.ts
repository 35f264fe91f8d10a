// Which sandbox this machine has, found by running one.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, trustedPath } from '../../git/trusted-path.ts';
import { type Context, InputError } from '../../model/context.ts';
import { readIfThere } from '../../system/files.ts';
import type { Scratch } from '../../system/scratch.ts';
import { shellWord } from '../../system/template.ts';
import { withCopies, withOverlays } from './bubblewrap.ts';
import { broken, type Launch, launch, type Outcome } from './launch.ts';
import type { Confine, Layout } from './layout.ts';
import { withSeatbelt } from './seatbelt.ts';
import { findVisible } from './visible.ts';

export interface NoSandbox {
  works: false;
  problem: string;
  fix: string;
}

const INSTALL = 'Install bubblewrap: `sudo apt install bubblewrap`, or the same with dnf, pacman or conda.';
const SLOW = 'Each run copies the project and its dependencies. With bubblewrap 0.11 and Linux 6.6, none does.';

export const systemPath = (context: Context): string => `/usr/bin:/bin:${trustedPath(context)}`.replace(/:$/, '');

/** The ways to confine a run, best first, of which the first has just worked. */
export async function findSandbox(
  scratch: Scratch,
  context: Context,
): Promise<NoSandbox | { works: true; ways: Confine[]; note?: string }> {
  const lacking = (problem: string, fix: string): NoSandbox => ({ works: false, problem, fix });
  if (process.platform === 'darwin') {
    const problem = await tryOut(withSeatbelt, join(scratch.path, 'trial'), scratch, context);
    if (!problem) return { works: true, ways: [withSeatbelt] };
    return lacking(problem, "Run it outside your agent's sandbox: macOS does not let one sandbox start another.");
  }
  if (process.platform !== 'linux') return lacking('There is a sandbox only on Linux and macOS.', 'Use WSL 2.');

  const program = findProgram('bwrap', context);
  if (!program) return lacking('bubblewrap (bwrap) is not on PATH.', INSTALL);
  const [overlays, copies] = [withOverlays(program), withCopies(program)];
  if (!(await tryOut(overlays, join(scratch.path, 'trial'), scratch, context)))
    return { works: true, ways: [overlays, copies] };
  const problem = await tryOut(copies, join(scratch.path, 'second-trial'), scratch, context);
  return problem ? lacking(problem, allowNamespaces()) : { works: true, ways: [copies], note: SLOW };
}

function allowNamespaces(): string {
  const setting = 'apparmor_restrict_unprivileged_userns';
  return readIfThere(`/proc/sys/kernel/${setting}`)?.trim() === '1'
    ? `Let bwrap make user namespaces: load AppArmor's bwrap-userns-restrict profile, or run \`sudo sysctl kernel.${setting}=0\`.`
    : "Run it where user namespaces are allowed: outside your agent's sandbox, and outside a container that forbids them.";
}

/** Runs `true` as a real job would be run. Returns the problem, if there is one. */
async function tryOut(confine: Confine, place: string, { adopt }: Scratch, context: Context) {
  const [root, checkout, folder] = [join(place, 'project'), join(place, 'checkout'), join(place, 'run')];
  const [staged, outside] = [join(folder, 'staged'), join(place, 'outside')];
  for (const path of [root, join(checkout, 'folder', 'inner'), staged]) mkdirSync(path, { recursive: true });
  writeFileSync(outside, '');
  const setup = [
    // Before Linux 6.6, an overlay in memory is mounted, but cannot do this.
    'rm -r folder',
    'mkdir folder',
    `if cat ${shellWord(outside)} 2>/dev/null; then echo 'The sandbox leaves other files open.'; exit 1; fi`,
  ];
  const visible = findVisible(context.env, root, []);
  const layout = { root, checkout, dependencies: [], visible, folder, staged, adopt, systemPath: systemPath(context) };
  const job = () => ({ setup, command: 'true', env: {}, timeoutMs: 30_000 });
  const outcome = await runConfined(confine, layout, job, context.signal ?? new AbortController().signal);
  if (outcome.kind === 'broken') return outcome.problem;
  return outcome.kind === 'exited' && outcome.exitCode === 0 ? undefined : `\`true\` failed. ${outcome.output}`.trim();
}

/** `describe` is told where the run sees the top of its copy. */
export async function runConfined(
  confine: Confine,
  layout: Layout,
  describe: (top: string) => Launch,
  signal: AbortSignal,
): Promise<Outcome> {
  try {
    const confinement = await confine(layout, signal);
    const job = describe(confinement.top);
    return await launch(layout, confinement, { ...job, env: { ...job.env, ...confinement.env } }, signal);
  } catch (error) {
    return asBroken(error, signal);
  }
}

/** For what git or the system refused. Anything else is our own fault, and is thrown again. */
export function asBroken(error: unknown, signal: AbortSignal): Outcome {
  signal.throwIfAborted();
  if (error instanceof InputError || (error instanceof Error && 'syscall' in error)) return broken(error.message);
  throw error;
}
