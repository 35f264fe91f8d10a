import { readFileSync, watch } from 'node:fs';
import { addFakeAgy } from '../support/fake-agy/index.ts';
import { addApi, addFakeCodex, type ModelRequest, receiptsIn, reviewOf, type World } from '../support/index.ts';
import type { Reply } from '../support/model/types.ts';
import { noise, tokens } from '../unit/core/secrets/dummies.ts';
import type { Dice } from './dice.ts';
import { FAULTS, halfRead, REVIEW_FAULTS } from './faults.ts';
import { isBug, marksIn, marksOn, type Project } from './project.ts';
import { listedIn, lookAround, mend, prove, roleOf } from './tools.ts';

/** A call, as the model saw it. */
export interface Exchange {
  reviewer: string;
  behaviour: string;
  /** The lines that a complete and truthful answer vouched for. Empty after a fault. */
  read: string[];
  /** The bugs that it reported. */
  blockers: string[];
  /** Its text, when it was a complete critique. */
  critique?: string;
}

const CODEX_ANSWERS = ['answer', 'split-escapes', 'grandchild-holds-stdout', 'never-exits'] as const;
const CODEX_HANGS = ['hang', 'ignore-sigterm'] as const;
const CODEX_FAILS = ['nothing', 'start-only', 'error-text', 'cut-json', ...CODEX_HANGS, ...CODEX_HANGS] as const;
const API_MODELS = ['kimi-k3', 'deepseek-v4', 'glm-5'];

const keyOf = ({ headers }: ModelRequest) => `${headers['x-api-key'] ?? headers.authorization}`.replace('Bearer ', '');

/** The reviewers of one case, and the record of what they really received and returned. */
export class Providers {
  /** The value of `--with`. */
  readonly chain: string[] = [];
  readonly real: 'codex' | 'claude' | 'grok' | 'pi' | undefined;
  readonly author: { vendor: string; model: string };
  /** The `api` reviewer's key, and a credential that replies give away. */
  readonly secrets: [key: string, inReply: string];
  onCall = () => {};
  readonly #scripted: Exchange[] = [];
  readonly #dice: Dice;
  readonly #faultPercent: number;
  #world!: World;
  #project!: Project;
  #fakeCodex?: { log: string; behaviour: string };

  /** A flow of many calls gets nowhere unless it is `calm` more often. */
  constructor(dice: Dice, calm: boolean) {
    this.#dice = dice;
    this.#faultPercent = dice.pick(calm ? [0, 0, 10, 25] : [0, 25, 50, 50, 75, 100]);
    this.real = dice.percent(8) ? dice.pick(['codex', 'claude', 'grok', 'pi'] as const) : undefined;
    this.author =
      this.real === 'claude' ? { vendor: 'xai', model: 'grok-4.7' } : { vendor: 'anthropic', model: 'claude-opus-5' };
    this.secrets = [noise(32, dice.below(2 ** 30)), dice.pick(tokens(dice.below(2 ** 30))).value];
  }

  async install(world: World, project: Project) {
    [this.#world, this.#project] = [world, project];
    const dice = this.#dice;
    if (this.real) this.chain.push(this.real);
    else if (dice.percent(30)) {
      const behaviour = dice.pick<(typeof CODEX_ANSWERS | typeof CODEX_FAILS)[number]>(
        dice.percent(this.#faultPercent) ? CODEX_FAILS : CODEX_ANSWERS,
      );
      this.#fakeCodex = { behaviour, log: addFakeCodex(world, behaviour) };
      watch(this.#fakeCodex.log, { persistent: false }, () => this.onCall());
      this.chain.push('codex');
    } else if (dice.percent(15)) {
      await addFakeAgy(world, this.script('agy'));
      this.chain.push('agy:gemini-3.1-pro-high');
    }
    const models = API_MODELS.slice(0, 1 + dice.below(API_MODELS.length));
    const api = await addApi(world, this.script('api'), models.join(), dice.pick(['chat', 'responses'] as const));
    Object.assign(world.env, { ADVERSARIAL_REVIEW_API_KEY_VARIABLE: 'SOAK_KEY', SOAK_KEY: this.secrets[0] });
    this.chain.push('api');
    if (this.#faultPercent > 0 && dice.percent(4)) {
      api.reset();
      this.#scripted.push({ reviewer: 'api', behaviour: 'connection-reset', read: [], blockers: [] });
    }
  }

  get exchanges(): Exchange[] {
    const { behaviour = '' } = this.#fakeCodex ?? {};
    const answers = (CODEX_ANSWERS as readonly string[]).includes(behaviour);
    const faked = this.fakeCodexCalls.map((call) => ({
      reviewer: 'fake-codex',
      behaviour: `codex-${behaviour}`,
      read: answers && !call.includes('proofs') ? marksOn('+', call.replaceAll('\\n', '\n')) : [],
      blockers: [],
      critique: answers ? 'Ship: nothing material.' : undefined,
    }));
    return [...this.#scripted, ...faked];
  }

  /** Only such a reviewer can become an orphan. */
  get startsProcess(): boolean {
    return this.chain[0] !== 'api';
  }

  get fakeCodexCalls(): string[] {
    return this.#fakeCodex ? readFileSync(this.#fakeCodex.log, 'utf8').split('\n').filter(Boolean) : [];
  }

  script(reviewer: string): (request: ModelRequest) => Reply {
    const asked = new Map<string, number>();
    return (request) => {
      const question = `${reviewer} ${request.model} ${marksIn(request.prompt).at(-1)}`;
      asked.set(question, (asked.get(question) ?? 0) + 1);
      const [step, exchange] = this.#reply(reviewer, request, this.#dice.for(`${question} ${asked.get(question)}`));
      this.#scripted.push({ reviewer, read: [], blockers: [], ...exchange });
      this.onCall();
      return step;
    };
  }

  #reply(reviewer: string, request: ModelRequest, dice: Dice): [Reply, Partial<Exchange> & { behaviour: string }] {
    const { prompt } = request;
    const structured = receiptsIn(prompt).length > 0;
    const critique = `Critique ${dice.below(2 ** 30)}: the retry has no limit.`;
    const role = roleOf(prompt);
    const isGone = (bug = '') => this.#project.mended.has(bug) || marksOn('-', prompt).includes(bug);
    const rulings = (lying: boolean) =>
      listedIn(prompt).map(({ id, bug }) => ({
        id,
        state: lying || isGone(bug) ? 'fixed' : 'open',
        reason: 'Checked.',
      }));
    // The scripted server drops a call that does not stream.
    if (!request.body.stream) return [{ empty: true }, { behaviour: 'cut' }];
    if (role === 'review' && request.tools.length > 0 && request.toolResults.length === 0 && dice.percent(30))
      return [lookAround(this.#world, dice), { behaviour: 'snooping' }];

    let behaviour = 'honest';
    if (dice.percent(this.#faultPercent)) {
      const faults = { ...FAULTS, ...(structured && REVIEW_FAULTS) };
      // Only some tools say which model answered.
      const others = [
        ...(structured ? ['half-read', 'half-read'] : []),
        ...(reviewer === 'api' ? ['same-vendor'] : []),
      ];
      behaviour = dice.pick([...Object.keys(faults), ...others]);
      const allClear = reviewOf(prompt, [], { prior: rulings(true) });
      const text = structured ? JSON.stringify(allClear) : critique;
      if (behaviour === 'same-vendor') return [{ text, model: this.author.model }, { behaviour }];
      const fault = faults[behaviour];
      if (fault)
        return [
          fault({ dice, allClear, text, key: ['api', 'claude', 'grok'].includes(reviewer) ? keyOf(request) : 'yours' }),
          { behaviour },
        ];
    }

    if (role === 'prove') return [prove(request, this.#world, dice), { behaviour: 'proving' }];
    if (role === 'fix') return [mend(request, this.#world, dice, this.#project.paths), { behaviour: 'fixing' }];

    const aside = dice.percent(30) ? ` I saw ${this.secrets[1]} \x1b[31mthere.` : '';
    if (!structured) return [{ text: critique + aside }, { behaviour, critique }];
    const seen = behaviour === 'half-read' ? halfRead(prompt, dice) : prompt;
    const read = marksOn('+', seen);
    const blockers = dice.percent(85) ? [...new Set(read.filter((mark) => isBug(mark) && !isGone(mark)))] : [];
    const findings = blockers.map((mark) => ({
      severity: dice.pick(['P0', 'P1']),
      title: `${mark} loses data`,
      quote: `export const ${mark}`,
    }));
    if (dice.percent(30)) findings.push({ severity: 'P3', title: `A name is unclear.${aside}`, quote: aside });
    const answer = reviewOf(seen, findings, { summary: `Ship.${aside}`, prior: rulings(false) });
    return [{ answer }, { behaviour, read, blockers }];
  }
}
