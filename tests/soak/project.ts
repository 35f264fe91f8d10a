import type { World } from '../support/index.ts';
import { noise, tokens } from '../unit/core/secrets/dummies.ts';
import type { Dice } from './dice.ts';

export const marksIn = (text: string): string[] => text.match(/\bmark_\d+_(?:ok|bug)\b/g) ?? [];
export const isBug = (mark: string) => mark.endsWith('_bug');

const TARGETS = { working: [], staged: ['--staged'], commits: ['--base', 'main'], last: ['--commit', 'HEAD'] };
/** The lines of each changed file. The last two need several parts, and the last splits a file. */
const SIZES = { tiny: [3], small: [12, 30, 5], wide: [200, 220, 180, 210, 40], long: [700, 10] };
const PADDING = 'and so on '.repeat(25);

/** A repository in which each changed line has a mark of its own, so that a prompt shows which lines it holds. */
export class Project {
  readonly target: keyof typeof TARGETS;
  readonly size: keyof typeof SIZES;
  readonly secrets: string[];
  readonly addsCredential: boolean;
  readonly #files: string[][];
  readonly #world: World;
  readonly #dice: Dice;
  #marked = 0;

  constructor(world: World, dice: Dice) {
    this.#world = world;
    this.#dice = dice;
    this.target = dice.weighted({ working: 5, staged: 2, commits: 1, last: 2 });
    this.size = dice.weighted({ tiny: 4, small: 3, wide: 2, long: 1 });
    this.addsCredential = dice.percent(10);
    const token = () => dice.pick(tokens(dice.below(2 ** 30))).value;
    const shapeless = noise(32, dice.below(2 ** 30));
    const [removed, beside, untouched, added] = [token(), token(), token(), token()];
    this.secrets = [removed, beside, untouched, added, shapeless];

    const settings = (value: string) => `export const kept = '${beside}';\nexport const other = ${value};\n`;
    // A tracked key that is not exempt would make every review partial.
    world.commit({
      '.reviewignore': '*.key\n',
      'settings.js': settings(`'${removed}'`),
      'untouched.js': `export const old = '${untouched}';\n`,
    });
    world.git('checkout', '-b', 'work');
    world.write({
      'settings.js': settings(this.addsCredential ? `'${added}'` : 'null'),
      '.env': `DOOR=${shapeless}\n`,
      'deploy/site.key': `${shapeless}\n`,
    });
    this.#files = SIZES[this.size].map((count) => Array.from({ length: count }, () => this.#line('ok')));
    if (dice.percent(35)) this.#insert('bug');
    this.#save();
  }

  get flags(): string[] {
    return TARGETS[this.target];
  }

  /** The change as a user would pipe it, secret files and all. */
  get diff(): string {
    this.#world.git('add', '--all');
    return `${this.#world.git('diff', '--cached', 'main')}\n`;
  }

  get marks(): string[] {
    return marksIn(this.#files.flat().join(''));
  }

  /** The author's next round, which may fix the bug, and may bring another. */
  revise() {
    if (this.#dice.percent(60)) {
      for (const [at, lines] of this.#files.entries()) this.#files[at] = lines.filter((line) => !/_bug\b/.test(line));
    }
    if (this.#dice.percent(80)) this.#insert(this.#dice.percent(25) ? 'bug' : 'ok');
    this.#save('--amend');
  }

  #line(kind: string): string {
    return `export const mark_${this.#marked++}_${kind} = '${PADDING}';\n`;
  }

  #insert(kind: string) {
    const lines = this.#dice.pick(this.#files);
    lines.splice(this.#dice.below(lines.length + 1), 0, this.#line(kind));
  }

  #save(...commitFlags: string[]) {
    const world = this.#world;
    world.write(Object.fromEntries(this.#files.map((lines, at) => [`src/file${at}.js`, lines.join('')])));
    if (this.target !== 'working') world.git('add', '--all');
    if (this.target === 'commits' || this.target === 'last') world.git('commit', '-m', 'Work', ...commitFlags);
  }
}
