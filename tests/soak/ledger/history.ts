import { createRequire } from 'node:module';
import type * as Library from '@adv-review/core/library';
import type { Result } from '@adv-review/core/library';
import type { ModelRequest, Step } from '../../support/model/types.ts';
import { addApi, createWorld } from '../../support/world/create.ts';
import type { World } from '../../support/world/world.ts';
import { Dice } from '../dice.ts';
import { Checkouts, type TargetOptions } from './checkouts.ts';
import { changedPaths, editsOf, faultOf, liveLine, Model, type Target } from './model.ts';
import { type Answer, answer, type Behaviour, MODELS } from './reviewer.ts';

// As it is published: Node alone cannot load the source's prompts.
const { check, crossValidate, dismiss, findings, review }: typeof Library = createRequire(import.meta.url)(
  '../../../dist/index.cjs',
);

const EDITS = {
  add: 8,
  remove: 2,
  rewrite: 3,
  newFile: 3,
  largeFile: 1,
  deleteFile: 1,
  rename: 3,
  plant: 8,
  rewriteFault: 3,
  moveFault: 2,
  besideFault: 3,
  mend: 10,
  unmend: 8,
};
const MOVES = {
  commit: 6,
  stageOne: 2,
  commitOne: 3,
  discardOne: 3,
  amend: 2,
  revert: 4,
  dropCommit: 2,
  squash: 1,
  rebase: 3,
  mergeMain: 1,
  land: 2,
  branchFromMain: 2,
  branchFromHere: 1,
  renameBranch: 1,
  switchBranch: 3,
  cherryPick: 2,
  worktree: 2,
};
const BEHAVIOURS = {
  honest: 10,
  digs: 2,
  'quotes nothing': 2,
  overlooks: 8,
  withdraws: 1,
  fails: 1,
  'gives up': 1,
  skims: 1,
  'fails one part': 2,
};
const ACTIONS = {
  edit: 8,
  round: 12,
  move: 10,
  review: 5,
  followup: 1,
  own: 1,
  sealed: 1,
  together: 2,
  dismiss: 1,
  changeAgent: 2,
  settle: 1,
};
const HOSTS = { anthropic: 'claude', openai: 'codex' } as const;

class Violation extends Error {}

interface Run {
  target: Target;
  answers: Answer[];
  isForced: boolean;
  result: Promise<Result>;
}

/** One random history. It ends at the first broken promise, and returns that with what led to it. */
export async function runHistory(name: string, length: number) {
  const world = await createWorld();
  const history = new History(world, new Dice(name));
  try {
    await history.play(length);
    return { log: history.log, events: history.events };
  } catch (error) {
    return {
      log: history.log,
      events: history.events,
      violation: error instanceof Violation ? error.message : `${(error as Error).stack}`,
    };
  } finally {
    world.close();
  }
}

class History {
  readonly log: string[] = [];
  readonly events: string[] = [];
  readonly #model = new Model();
  readonly #world: World;
  readonly #dice: Dice;
  readonly #checkouts: Checkouts;
  readonly #vendors: number;
  readonly #scripts: ((request: ModelRequest) => Promise<Step>)[] = [];
  /** Who may withdraw each fault. */
  readonly #finders = new Map<string, Set<string>>();
  readonly #dismissedIds = new Set<string>();
  #agent: keyof typeof HOSTS = 'anthropic';

  constructor(world: World, dice: Dice) {
    [this.#world, this.#dice] = [world, dice];
    // Commit ids then follow from the seed.
    Object.assign(world.env, { GIT_AUTHOR_DATE: '2026-01-01T00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00Z' });
    this.#checkouts = new Checkouts(world, dice, (line) => this.log.push(line));
    this.#vendors = dice.pick([1, 2, 2, 3, 3]);
    this.log.push(`${this.#vendors} vendors`);
  }

  async play(length: number) {
    const models = Object.values(MODELS).slice(0, this.#vendors);
    // Each run has an address of its own, so that the script can tell concurrent ones apart.
    await addApi(
      this.#world,
      (request) => this.#scripts[Number(request.path.split('/')[1])]?.(request) ?? { status: 400 },
      models.join(),
    );
    if (this.#vendors === 1) this.#world.env.ADVERSARIAL_REVIEW_WITH = `api:${models[0]}`;
    for (let count = 0; count < length; count++) {
      const action = this.#dice.weighted(ACTIONS);
      this.events.push(`action: ${action}`);
      await this.#actions[action]();
      this.#checkouts.past();
      if (action === 'changeAgent' || (action === 'edit' && this.#dice.percent(60))) continue;
      await this.#check({});
      if (this.#dice.percent(40)) await this.#check(this.#anyTarget());
    }
    await this.#actions.settle();
  }

  readonly #actions = {
    edit: () => this.#checkouts.edits[this.#dice.weighted(EDITS)](),
    move: () => this.#checkouts.moves[this.#dice.weighted(MOVES)](),
    changeAgent: () => {
      if (this.#vendors > 1) this.#agent = this.#agent === 'openai' ? 'anthropic' : 'openai';
    },
    review: async () => {
      const target = this.#dice.percent(70) ? {} : this.#anyTarget();
      await this.#finish(
        this.#start(this.#dice.weighted(BEHAVIOURS), target, this.#dice.percent(8) ? { fresh: true } : {}),
      );
    },
    round: async () => {
      this.#actions.edit();
      await this.#finish(this.#start(this.#dice.weighted(BEHAVIOURS), {}));
    },
    followup: async () => {
      await this.#finish(
        this.#start(this.#dice.weighted(BEHAVIOURS), {}, { followup: 'Look again.', restart: this.#dice.percent(20) }),
      );
    },
    own: async () => {
      if (this.#vendors > 1) await this.#finish(this.#start('honest', {}, { with: `api:${MODELS[this.#agent]}` }));
    },
    sealed: async () => {
      const run = this.#start('honest', {}, { blind: true });
      const { id, status } = await run.result;
      if (status === 'failed') return;
      const meanwhile = await check(this.#here());
      if (meanwhile.verdict === 'SHIP' && run.answers.length > 0) throw new Violation('SHIP while a run is sealed');
      const secret = run.answers
        .flatMap(({ found }) => found)
        .find(
          (fault) =>
            !this.#model.blockers.has(fault) && meanwhile.findings.some(({ title }) => faultOf(title) === fault),
        );
      if (secret) throw new Violation(`${secret} shows while it is sealed`);
      if (this.#dice.percent(40)) this.#actions.edit();
      await this.#finish({ ...run, result: crossValidate({ id, findings: [], ...this.#place() }) });
    },
    // The first run is held at the provider while the work goes on, and a second overtakes it or races it.
    together: async () => {
      const [arrived, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      const first = this.#start(this.#dice.weighted(BEHAVIOURS), {}, {}, () => {
        arrived.resolve();
        return released.promise;
      });
      await Promise.race([arrived.promise, first.result]);
      if (this.#dice.percent(30)) this.#checkouts.moves.worktree();
      if (this.#dice.percent(70)) this.#actions.edit();
      const overtakes = this.#dice.percent(50);
      const second = this.#start(
        this.#dice.weighted(BEHAVIOURS),
        {},
        {},
        async () => void (overtakes || released.resolve()),
      );
      await second.result;
      released.resolve();
      this.#note(second, await second.result, true);
      if (overtakes) await this.#finish(first, true);
      else this.#note(first, await first.result, true);
    },
    dismiss: async () => {
      const faults = [...this.#model.blockers.keys()];
      if (faults.length === 0) return;
      const fault = this.#dice.pick(faults);
      const all = await findings({ all: true, ...this.#place() });
      const undo = this.#model.dismissed.has(fault);
      // One that was fixed before it was dismissed is still listed as fixed.
      const id = all
        .filter(
          ({ id, title, state }) =>
            faultOf(title) === fault && (state === 'dismissed' || this.#dismissedIds.has(id)) === undo,
        )
        .map(({ id }) => id);
      if (id.length === 0) throw new Violation(`${fault} is not listed`);
      this.log.push(`dismiss ${fault} ${undo ? '--undo' : ''}`);
      await dismiss({ id, ...(undo ? { undo } : { reason: 'Intended.' }), ...this.#place() });
      for (const each of id) this.#dismissedIds[undo ? 'delete' : 'add'](each);
      this.#model.dismissed[undo ? 'delete' : 'add'](fault);
    },
    // Nobody is locked out: with every fault mended, one honest review ends in SHIP.
    settle: async () => {
      for (let live = this.#checkouts.liveFaults(); live[0]; live = this.#checkouts.liveFaults())
        this.#checkouts.mend(live[0]);
      if (changedPaths(this.#checkouts.target({})).length === 0) return;
      for (const result of [await this.#finish(this.#start('honest', {})), await this.#check({})])
        if (result.verdict !== 'SHIP') throw new Violation(`locked out: ${summary(result)}`);
    },
  };

  #anyTarget(): TargetOptions {
    const commits = this.#checkouts.commits().length > 0 ? [{ commit: 'HEAD' }, { commit: 'main..HEAD' }] : [];
    return this.#dice.pick<TargetOptions>([{ uncommitted: true }, { staged: true }, ...commits]);
  }

  #place = () => ({ cwd: this.#checkouts.cwd, env: this.#world.env });
  #here = () => ({ ...this.#place(), host: HOSTS[this.#agent] });

  #start(
    behaviour: Behaviour,
    named: TargetOptions,
    options: Parameters<typeof review>[0] = {},
    onCall = async () => {},
  ): Run {
    const target = this.#checkouts.target(named);
    const answers: Answer[] = [];
    const url = `${this.#world.models.api.url}/${this.#scripts.length}/v1`;
    this.#scripts.push((request) => onCall().then(() => answer(request, behaviour, target, answers)));
    this.#checkouts.past();
    this.#model.declare(target, this.#agent);
    this.log.push(`review by ${this.#agent} ${JSON.stringify({ ...named, ...options })}: ${behaviour}`);
    this.events.push(`reviewer: ${behaviour}`);
    const env = { ...this.#world.env, ADVERSARIAL_REVIEW_API_BASE_URL: url };
    return {
      target,
      answers,
      isForced: 'with' in options,
      result: review({ ...this.#here(), env, ...named, ...options }),
    };
  }

  async #finish(run: Run, overlaps = false) {
    const result = await run.result;
    this.#note(run, result, overlaps);
    if (result.verdict === 'SHIP' && !run.isForced) this.#judgePass(run.target, result);
    return result;
  }

  /** Tells the model what the reviewers of a run did. */
  #note({ target, answers, isForced }: Run, result: Result, overlaps: boolean) {
    const model = this.#model;
    if (result.status === 'failed' && changedPaths(target).length > 0 && !result.error?.includes('no earlier review'))
      throw new Violation(`failed: ${result.error}`);
    const added = (edits: string[]) => edits.flatMap((edit) => (edit.startsWith('+') ? edit.slice(1) : []));
    for (const { vendor, edits, found, rulings } of answers) {
      this.log.push(
        `  ${vendor} read ${[...edits].map(([file, { length }]) => `${file}(${length})`)} found [${found}] said [${rulings.map(({ fault, state }) => `${fault} ${state}`)}]`,
      );
      model.read({ vendor, edits, target, isForced });
      for (const fault of found) {
        model.raise(fault, added([...edits.values()].flat()), added(editsOf(target)), target.tip);
        this.#finders.set(fault, (this.#finders.get(fault) ?? new Set<string>()).add(vendor));
      }
      for (const { fault, state } of rulings) {
        const [blocker, isFinder] = [model.blockers.get(fault), this.#finders.get(fault)?.has(vendor)];
        // A word may count for nothing: nobody is asked about a dismissed finding, and another run's `open` outweighs it.
        const isFinal = !model.dismissed.has(fault) && !overlaps;
        if (blocker && state === 'withdrawn' && isFinder)
          blocker.withdrawn = isFinal && this.#finders.get(fault)?.size === 1 ? 'surely' : 'perhaps';
        if (state === 'fixed' && (!isForced || isFinder)) blocker?.fixedIn.push(isFinal ? target.tip : new Map());
      }
    }
    this.log.push(`  => ${summary(result)}`);
    if (result.status === 'reviewed' && !isForced) model.cover(target);
  }

  #judgePass(target: Target, { independent }: Result) {
    const unread = this.#model.unconfirmed(target, independent === false && this.#vendors < 3);
    if (unread.length > 0) throw new Violation(`SHIP with unconfirmed lines: ${unread.slice(0, 3).join(' ')}`);
    const open = this.#model.surelyOpen(target);
    if (open.length > 0)
      throw new Violation(
        `SHIP with open blockers: ${open.map((fault) => `${fault}${liveLine(target.tip, fault) ? ' (live)' : ''}`)}`,
      );
  }

  async #check(named: TargetOptions) {
    const target = this.#checkouts.target(named);
    const result = await check({ ...this.#here(), ...named });
    this.log.push(`check ${JSON.stringify(named)} => ${summary(result)}`);
    const isEmpty = changedPaths(target).length === 0;
    const isOdd = () => this.#checkouts.hasUntrackedTwin();
    if (isEmpty !== (result.status === 'failed') && !(isEmpty && isOdd()))
      throw new Violation(`check: ${summary(result)}`);
    if (isEmpty) return result;
    const isDue = this.#model.isSurelyCovered(target) && (result.coverage.unconfirmed.length === 0 || !isOdd());
    const perhaps = this.#model.perhapsOpen(target, this.#checkouts.past(), this.#checkouts.target({}).base);
    const isBlocked = this.#model.surelyOpen(target).length > 0;
    this.events.push(
      `check: ${isBlocked ? 'must block' : isDue && perhaps.length === 0 ? 'must pass' : result.verdict === 'SHIP' ? 'may pass' : 'did not pass'}`,
    );
    if (result.verdict === 'SHIP') this.#judgePass(target, result);
    if (isDue && result.coverage.unconfirmed.length > 0) throw new Violation('a reviewed change is unconfirmed');
    const stray = result.findings.find(
      ({ state, title }) => ['new', 'open'].includes(`${state}`) && !perhaps.includes(`${faultOf(title)}`),
    );
    if (stray) throw new Violation(`held up by ${faultOf(stray.title)}, which is settled or not in this work`);
    if (isDue && perhaps.length === 0 && result.verdict !== 'SHIP') throw new Violation('no SHIP for clean work');
    return result;
  }
}

function summary({ status, verdict, error, coverage, findings, independent }: Result) {
  const states = findings.map(({ title, state }) => `${faultOf(title)} ${state}`);
  return `${status} ${verdict ?? error} unconfirmed [${coverage.unconfirmed}] findings [${states}] independent ${independent}`;
}
