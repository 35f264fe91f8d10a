// A finder, a prover and a fixer, from three vendors behind the `api` reviewer.
import { reviewer } from '../../support/index.ts';
import { CART, EMPTY_CART, quickWorld } from '../quick-world.ts';

export const [FINDER, PROVER, AUTHOR] = ['kimi-k3', 'deepseek-chat', 'claude-opus-5'];
export const FIXED = CART.replace('price)', 'price, 0)');
export const THE_FIX = { path: 'cart.js', old: 'item.price)', content: 'item.price, 0)' };
export const TEST = {
  command: 'node tests/empty.mjs',
  files: [{ path: 'tests/empty.mjs', content: "import { total } from '../cart.js';\nconsole.log(total([]));\n" }],
};
export const withFiles = (...more) => ({ ...TEST, files: [...TEST.files, ...more] });

export const idsIn = (prompt) => [...prompt.matchAll(/\{"id":"(\w+)","severity"/g)].map(([, id]) => id);
export const roleOf = ({ prompt }) =>
  prompt.includes('"proofs"') ? 'prove' : prompt.includes('with the `edit` tool') ? 'fix' : 'review';

/** Calls our tools in turn, under whatever name the CLI has for them, and then ends. */
const calling = (calls, end) => (request) => {
  const [name, input] = calls[request.toolResults.length] ?? [];
  return name ? { repo: name, input } : end(request);
};

export const proving = (runs, claim) =>
  calling(
    runs.map((run) => ['run', run]),
    ({ prompt }) => {
      const blank = { run: null, fixedRun: null, file: null, quote: null, reason: 'It throws.' };
      return { answer: { proofs: idsIn(prompt).map((id) => ({ ...blank, id, ...claim })) } };
    },
  );
export const REPRODUCES = proving([TEST, { again: 1, files: [THE_FIX] }], {
  outcome: 'reproduced',
  run: 1,
  fixedRun: 2,
});

export const editing = (...edits) =>
  calling(
    edits.map(({ path, old, content }) => ['edit', { path, old, new: content }]),
    () => ({ text: 'Done.' }),
  );

export async function castWorld(roles = {}) {
  const cast = { review: reviewer([EMPTY_CART]), prove: REPRODUCES, fix: editing(THE_FIX), ...roles };
  const env = { ADVERSARIAL_REVIEW_API_MODEL: [FINDER, PROVER, AUTHOR].join(), ADVERSARIAL_REVIEW_AUTHOR: 'claude' };
  const { world, model } = await quickWorld((request) => cast[roleOf(request)](request), { env });
  world.addSystemPrograms('bwrap');
  world.write({ 'cart.js': null });
  world.commit({ 'package.json': '{"type": "module"}\n' });
  world.write({ 'cart.js': CART });
  /** Who was asked for what, one entry for each conversation. */
  const asked = () => model.calls.flatMap((call) => (call.toolResults.length ? [] : `${call.model} ${roleOf(call)}`));
  return { world, model, cast, asked, here: { env: world.env, cwd: world.project } };
}

/** One script for each of the fixer's conversations. */
export function inRounds(...scripts) {
  let round = -1;
  return (request) => scripts[Math.min(request.toolResults.length ? round : ++round, scripts.length - 1)](request);
}
