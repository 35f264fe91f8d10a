import { setTimeout as sleep } from 'node:timers/promises';
import { addApi, createWorld, reviewer, reviewOf } from '../support/index.ts';

export const CART = 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price);\n}\n';
export const EMPTY_CART = {
  title: 'total() throws on an empty cart',
  problem: 'reduce has no initial value, so an empty items array throws a TypeError.',
  file: 'cart.js',
  line: 2,
  quote: 'return items.reduce((sum, item) => sum + item.price);',
};

/** A repository with an uncommitted `cart.js`, reviewed by the `api` reviewer, which costs no process. */
export async function quickWorld(script = reviewer(), options = {}) {
  const current = { script };
  const world = await createWorld(options);
  const answer = (request) => (typeof current.script === 'function' ? current.script(request) : current.script);
  const model = await addApi(world, answer, options.env?.ADVERSARIAL_REVIEW_API_MODEL ?? 'kimi-k3');
  world.commit({ 'README.md': 'A shop.\n' });
  world.write({ 'cart.js': CART });
  const answerWith = (next) => {
    current.script = next;
  };
  return { world, model, answerWith };
}

/** A reviewer that says the same of every open finding. */
export const allRuled =
  (state) =>
  ({ prompt }) => {
    const prior = [...prompt.matchAll(/\{"id":"(\w+)","severity"/g)].map(([, id]) => ({ id, state, reason: 'Gone.' }));
    return { answer: reviewOf(prompt, [], { prior }) };
  };
export const allFixed = allRuled('fixed');

/** Files whose every line is unique, and names its file. */
export function numberedFiles(count: number, linesEach: number) {
  const line = (file, index) => `export const value_${file}_${index} = compute('${'x'.repeat(20)}');\n`;
  const content = (file) => Array.from({ length: linesEach }, (_, index) => line(file, index)).join('');
  return Object.fromEntries(
    Array.from({ length: count }, (_, file) => [`src/m${file % 10}/f${file}.js`, content(file)]),
  );
}

/** A script that holds its answer until `release` is called. */
export function held(script = reviewer()) {
  const { promise, resolve } = Promise.withResolvers();
  return { release: resolve, script: (request) => promise.then(() => script(request)) };
}

export async function until(condition: () => unknown) {
  for (const deadline = Date.now() + 30_000; !condition(); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`Still false: ${condition}`);
  }
}
