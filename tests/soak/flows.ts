import { has } from '../support/needs.ts';
import { judgeApplied, judgeCritique, judgeLedger, judgeReview, parsed, RUN_ID, settle } from './oracle.ts';
import { unrulyCommand } from './tools.ts';
import type { Command, Trial } from './trial.ts';

const SIGNALS = { signalPercent: 40 };

export const hasSandbox = () => process.platform === 'darwin' || has('bubblewrap');
const hasFiled = ({ args, exitCode }: Command) => args[0] === 'cross-validate' && exitCode === 3;

const format = ({ dice }: Trial) => ['--format', dice.weighted({ json: 4, markdown: 2, text: 1, sarif: 1 })];

async function foreground(trial: Trial, flags: string[] = [], options = SIGNALS, name = 'review') {
  const since = trial.providers.exchanges.length;
  const command = await trial.run([name, ...trial.project.flags, ...flags, ...format(trial)], options);
  judgeReview(trial, command, { since });
  await settle(trial);
  await judgeLedger(trial, { last: command });
}

async function inBackground(trial: Trial, ...flags: string[]): Promise<string | undefined> {
  const args = ['review', ...trial.project.flags, '--background', '--json', ...flags];
  const { stdout } = await trial.run(args, { signalPercent: 20 });
  const id = stdout.match(RUN_ID)?.[0];
  if (!id) return undefined;
  const mishap = trial.dice.weighted({ none: 5, signal: 4, cancel: 1 });
  if (mishap === 'cancel') await trial.run(['cancel', id]);
  if (mishap !== 'signal') return id;
  await trial.strike(trial.dice.for('worker'), 'worker', (signal) => {
    const worker = trial.world.processes().find(({ command }) => command.endsWith(`worker.cjs ${id}`));
    try {
      return worker !== undefined && process.kill(worker.pid, signal);
    } catch {
      return false;
    }
  });
  return id;
}

/** The ways in which people use the product. Each judges its own commands, and leaves no run going. */
export const FLOWS = {
  async review(trial: Trial) {
    await foreground(trial);
    // What the first run stored, however it ended, must not mislead the second.
    if (trial.dice.percent(50)) await foreground(trial, [], { signalPercent: 0 });
  },

  panel: (trial: Trial) => foreground(trial, ['--panel', trial.dice.pick(['2', '3', 'all'])]),

  async 'follow-up'(trial: Trial) {
    await foreground(trial, [], { signalPercent: 15 });
    for (let rounds = 1 + trial.dice.below(2); rounds > 0; rounds--) {
      trial.project.revise();
      if (trial.dice.percent(30)) await judgeLedger(trial);
      await foreground(trial, ['--followup', `Fixed. I tried it with ${trial.project.secrets[0]}`]);
    }
  },

  async 'call-external'(trial: Trial) {
    judgeCritique(trial, await trial.run(['call-external'], { ...SIGNALS, input: trial.project.diff }));
    await settle(trial);
  },

  async background(trial: Trial) {
    const id = await inBackground(trial);
    if (id) judgeReview(trial, await trial.run(['result', id, '--wait', '2m', ...format(trial)], SIGNALS));
    await settle(trial);
    await judgeLedger(trial);
  },

  async blind(trial: Trial) {
    const id = await inBackground(trial, '--blind');
    const hostBlocks = trial.dice.percent(25);
    const findings = JSON.stringify(hostBlocks ? [{ severity: 'P1', title: 'The host saw a race' }] : []);
    // A host that was interrupted calls again.
    for (const options of id ? [SIGNALS, {}] : []) {
      const command = await trial.run(['cross-validate', `${id}`, '--findings', findings, ...format(trial)], options);
      judgeReview(trial, command, { hostBlocks });
      if (command.exitCode !== undefined && command.exitCode !== 1) break;
    }
    await settle(trial, { hostBlocks });
    await judgeLedger(trial, { hostBlocks: hostBlocks && trial.commands.some(hasFiled) });
  },

  async prove(trial: Trial) {
    await foreground(trial, [], SIGNALS, 'prove');
    if (trial.dice.percent(50)) return;
    trial.project.revise();
    await foreground(trial, [], { signalPercent: 15 }, trial.dice.pick(['prove', 'prove', 'review']));
  },

  async fix(trial: Trial) {
    const { dice, project, providers, world } = trial;
    const test = ['--test', `(${unrulyCommand(world, dice)}); ${dice.pick(['true', 'true', '! grep -rqs _bug src'])}`];
    const sandboxed = hasSandbox() ? dice.pick([[], [], ['--prove'], test]) : [];
    const flags = [...project.flags, '--fixer', `api:${providers.author.model}`, '--rounds', '2', ...sandboxed];
    const command = await trial.run(['fix', ...flags, '--json'], { signalPercent: 30 });
    judgeReview(trial, command, { since: Number.POSITIVE_INFINITY });
    await settle(trial);
    // What was mended on a copy is not mended yet.
    await judgeLedger(trial);
    const { id, patch } = parsed(command.stdout) ?? {};
    if (!id || !patch) return;
    const applied = await trial.run(['apply', id], { signalPercent: 15 });
    judgeApplied(trial, applied, patch);
    await judgeLedger(trial, { last: applied.exitCode === 0 ? command : undefined });
  },
};

export const flowWeights = () => ({
  ...{ review: 5, panel: 2, 'follow-up': 3, 'call-external': 1, background: 3, blind: 3 },
  ...{ prove: hasSandbox() ? 3 : 0, fix: 3 },
});
