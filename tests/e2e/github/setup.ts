import { addGitHub } from '../../support/github/index.ts';
import { createWorld, reviewer, startScriptedModel } from '../../support/index.ts';

export const OVERDRAWN = {
  title: 'A refund can exceed the balance',
  problem: 'The amount is never compared with the balance, so an order is refunded more than was paid.',
  file: 'refund.js',
  line: 3,
  quote: 'order.refunded += amount;',
};

export const UNDOCUMENTED = {
  severity: 'P3',
  title: 'The README omits the new feature',
  problem: 'Nothing tells shop owners about it.',
  file: 'README.md',
  line: 1,
  quote: 'A shop.',
};

/** A world with the `api` reviewer. `say` sets what it answers next. */
export async function withReviewer(worldOptions = {}) {
  let script = reviewer();
  const model = await startScriptedModel((request) => script(request));
  const env = {
    ADVERSARIAL_REVIEW_API_BASE_URL: `${model.url}/v1`,
    ADVERSARIAL_REVIEW_API_MODEL: 'grok-4',
    ADVERSARIAL_REVIEW_WITH: 'api',
  };
  const world = await createWorld({ env, ...worldOptions });
  world.servers.push(model);
  const say = (next) => {
    script = Array.isArray(next) ? reviewer(next) : next;
  };
  return { world, model, say };
}

/** The same, as a clone with a pull request. */
export async function setUp(options = {}, worldOptions = {}) {
  const { world, model, say } = await withReviewer(worldOptions);
  const hub = await addGitHub(world, options);
  const review = (args = [], runOptions = {}) => world.run(['review', '--pr', '7', '--json', ...args], runOptions);
  return { world, hub, model, say, review };
}
