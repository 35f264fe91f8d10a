import { check, review } from '@adv-review/core/library';
import { reviewer } from '../support/index.ts';
import { CART, quickWorld } from './quick-world.ts';

export const FIXED = CART.replace('price)', 'price, 0)');
export const LIB = Array.from({ length: 30 }, (_, index) => `export const constant${index} = ${index};\n`).join('');
export const BAD_LIB = LIB.replace('constant20 = 20', 'constant20 = divide(1, 0)');
export const DIVIDES = { title: 'It divides by zero', file: 'lib.js', line: 21, quote: 'constant20 = divide(1, 0)' };

/** On the branch `work`, with an uncommitted cart.js. */
export async function branch(options = {}) {
  const quick = await quickWorld(reviewer(), options);
  const { world } = quick;
  world.write({ 'cart.js': null });
  world.commit({ 'lib.js': LIB });
  world.git('checkout', '-b', 'work');
  world.write({ 'cart.js': CART });
  const here = { env: world.env, cwd: world.project };
  const round = (script, options = {}) => {
    quick.answerWith(script);
    return review({ ...here, ...options });
  };
  const verdict = async (options = {}) => (await check({ ...here, ...options })).verdict;
  const onMain = (files) => {
    world.git('checkout', 'main');
    world.commit(files);
    world.git('checkout', '-');
  };
  return { ...quick, here, round, verdict, onMain, sent: () => quick.model.calls.at(-1).prompt };
}
export const states = ({ findings }) => findings.map(({ state }) => state);
