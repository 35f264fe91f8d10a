import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COLLECT_GARBAGE, createWorld, type World } from '../support/index.ts';
import { Dice } from './dice.ts';
import { mountDisk } from './disk.ts';
import { Project } from './project.ts';
import { Providers } from './providers.ts';

const COMMAND_LIMIT_MS = 150_000;

export interface Command {
  args: string[];
  exitCode?: number;
  signal?: string;
  stdout: string;
  stderr: string;
}

/** One case: a world, what goes wrong in it, and every command that was run there. */
export class Trial {
  readonly commands: Command[] = [];
  /** What was really done to the product, and how it ended. The summary counts these. */
  readonly events: string[] = [];
  readonly violations: string[] = [];
  /** The ids that have been looked up. */
  readonly settled = new Set<string>();
  /** The bugs that the user has been shown, by finding id. */
  readonly shown = new Map<string, string>();
  readonly dice: Dice;
  readonly world: World;
  readonly providers: Providers;
  readonly project: Project;
  readonly state: string;
  /** The disk fault, once it has struck. */
  diskFault = '';
  #unmount = () => {};
  #awaitingCall: (() => void)[] = [];

  /** With `mends`, there is mostly a bug to prove or fix, and more time for a call. */
  static async open(name: string, canMount: boolean, mends: boolean): Promise<Trial> {
    const dice = new Dice(name);
    const providers = new Providers(dice.for('providers'), mends);
    const { real } = providers;
    const world = await createWorld({ scripts: real && { [real]: providers.script(real) } });
    const project = new Project(world, dice.for('project'), mends ? 90 : 35);
    await providers.install(world, project);
    const trial = new Trial(dice, world, providers, project);
    if (mends) world.addSystemPrograms('bwrap');
    world.env.ADVERSARIAL_REVIEW_TIMEOUT = providers.real ? '10s' : mends ? '6s' : '2s';
    if (canMount && dice.for('disk?').percent(25)) trial.#spoilDisk(dice.for('disk'));
    return trial;
  }

  private constructor(dice: Dice, world: World, providers: Providers, project: Project) {
    this.dice = dice;
    this.world = world;
    this.providers = providers;
    this.project = project;
    this.state = join(world.root, 'state');
    Object.assign(world.env, {
      XDG_STATE_HOME: this.state,
      ADVERSARIAL_REVIEW_WITH: providers.chain.join(),
      ADVERSARIAL_REVIEW_AUTHOR: providers.author.vendor,
    });
    if (dice.for('garbage?').percent(30)) Object.assign(world.env, COLLECT_GARBAGE);
    providers.onCall = () => {
      for (const waiting of this.#awaitingCall.splice(0)) waiting();
    };
  }

  #spoilDisk(dice: Dice) {
    const place = dice.weighted({ state: 2, tmp: 1 });
    const fault = dice.pick(['full', 'read-only']);
    const disk = mountDisk(place === 'state' ? this.state : this.world.tmp);
    this.#unmount = disk.unmount;
    const strike = (when: string) => {
      if (fault === 'full') disk.fill(dice.pick([0, 0, 1, 2, 3, 5, 8]));
      else if (!disk.freeze()) return;
      this.diskFault = `${place} ${fault}`;
      this.events.push(`disk: ${this.diskFault} ${when}`);
    };
    if (dice.percent(50)) strike('from the start');
    else this.#awaitingCall.push(() => strike('in mid-run'));
  }

  /** Runs the built CLI. With `signalPercent`, it may be sent a signal on the way. */
  async run(args: string[], { input, signalPercent = 0 }: { input?: string; signalPercent?: number } = {}) {
    const child = this.world.start(args, { input });
    const limit = setTimeout(() => {
      this.violations.push(`hang: ${args.join(' ')}`);
      child.kill('SIGKILL');
    }, COMMAND_LIMIT_MS);
    const dice = this.dice.for(`command ${this.commands.length}`);
    const chance = signalPercent * (this.providers.startsProcess ? 1.75 : 1);
    if (dice.percent(chance)) void this.strike(dice, 'command', (signal) => child.kill(signal));
    const { exitCode, signal, stdout = '', stderr = '' } = await child;
    clearTimeout(limit);
    const command: Command = { args, exitCode, signal, stdout, stderr };
    this.commands.push(command);
    return command;
  }

  /** Sends a signal, and at times a second: at any moment of the first second, or close to a model's next call. */
  async strike(dice: Dice, whom: string, send: (signal: NodeJS.Signals) => boolean) {
    if (dice.percent(50)) await sleep(dice.below(1000));
    else {
      await Promise.race([new Promise<void>((resolve) => this.#awaitingCall.push(resolve)), sleep(3000)]);
      await sleep(dice.below(dice.pick([5, 60])));
    }
    for (let left = dice.pick([1, 1, 1, 2]); left > 0; left--) {
      const signal = dice.pick(['SIGINT', 'SIGTERM', 'SIGKILL', 'SIGKILL'] as const);
      if (send(signal)) this.events.push(`signal: ${signal} to the ${whom}`);
      await sleep(dice.below(50));
    }
  }

  close() {
    // A call that is still on its way must not spoil a disk that has gone.
    this.#awaitingCall = [];
    this.#unmount();
    this.world.close();
  }
}
