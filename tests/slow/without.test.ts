// `without` through each real binary.
import { test } from 'vitest';
import { REVIEWERS, worldOf } from '../e2e/reviewers/confinement.ts';
import { reviewer } from '../support/index.ts';

test.for(Object.keys(REVIEWERS))(
  '%s gets nothing more once the project leaves its vendor out',
  async (name, { expect }) => {
    const { world, model, run } = await worldOf(name);
    model.script = reviewer();
    world.commit({ 'a.js': 'one\n' });
    world.write({ 'a.js': 'two\n' });
    const { attempts, verdict } = (await run('review')).json;
    expect(verdict).toBe('SHIP');
    const before = model.calls.length;

    // A model of unknown make is left out with any vendor.
    const vendor = attempts[0].vendor.replace('unknown', 'cohere');
    world.write({ '.adv-review.json': JSON.stringify({ without: [vendor] }) });
    world.git('add', '.adv-review.json');
    world.git('commit', '-m', 'Leave a vendor out');
    for (const args of [
      ['review', '--followup', 'Again.'],
      ['review', '--fresh'],
      ['ask', 'Why?'],
      ['doctor', '--live'],
    ]) {
      const { stdout } = await run(...args);
      expect(stdout, args.join(' ')).toContain('left out by .adv-review.json');
    }
    expect(model.calls).toHaveLength(before);
  },
);
