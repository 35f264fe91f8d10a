import { check } from '@adv-review/core/library';
import { describe, expect, test } from 'vitest';
import { reviewer } from '../../support/index.ts';
import { branch, FIXED, LIB, states } from '../branch-world.ts';
import { allFixed, allRuled, EMPTY_CART } from '../quick-world.ts';

const KIMI = { author: 'claude', with: 'api:kimi-k3' };

describe('who may close a finding', () => {
  test('not a reviewer that calls an unchanged line fixed, nor another vendor that calls it mistaken', async () => {
    const { round } = await branch();
    await round(reviewer([EMPTY_CART]), KIMI);
    expect(states(await round(allFixed, { followup: 'Done.' }))).toEqual(['open']);
    expect(states(await round(allRuled('withdrawn'), { followup: 'Wrong.', with: 'api:glm-5' }))).toEqual(['open']);
    expect(await round(allRuled('withdrawn'), { followup: 'Wrong.' })).toMatchObject({
      verdict: 'SHIP',
      findings: [{ state: 'withdrawn', reason: 'Gone.' }],
    });
  });

  test('not a panel in which one member still calls it open', async () => {
    const { world, round } = await branch();
    await round(reviewer([EMPTY_CART]));
    world.write({ 'cart.js': FIXED });
    const divided = (call) => allRuled(call.model === 'glm-5' ? 'open' : 'fixed')(call);
    expect(states(await round(divided, { with: 'api:kimi-k3,api:glm-5', panel: 2 }))).toEqual(['open']);
  });

  test('a second round with no author keeps the first one’s vendor out', async () => {
    const { world, model, round, verdict } = await branch({
      env: { ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5,kimi-k3' },
    });
    await round(reviewer([EMPTY_CART]), { author: 'claude' });
    world.write({ 'cart.js': FIXED });
    const own = await round(allFixed, { with: 'api:claude-opus-5' });
    expect([states(own), own.independent, await verdict()]).toEqual([['open'], false, 'REVIEW_NEEDED']);
    expect(await round(allFixed)).toMatchObject({ verdict: 'SHIP', author: ['anthropic'] });
    expect(model.calls.at(-1).model).toBe('kimi-k3');
  });

  test('someone with two vendors can change agent in mid-branch, and rebase', async () => {
    const setup = await branch({ env: { ADVERSARIAL_REVIEW_API_MODEL: 'claude-opus-5,gpt-6' } });
    const { world, model, round, here, onMain } = setup;
    world.commit(
      { 'lib.js': `${LIB}export const first = 1;\n` },
      'One\n\nCo-authored-by: Claude <noreply@anthropic.com>',
    );
    await round(reviewer([EMPTY_CART]), { host: 'claude' });
    world.commit({ 'cart.js': FIXED, 'lib.js': `${LIB}export const first = 1;\nexport const second = 2;\n` });
    await round(allFixed, { host: 'codex' });
    expect(model.calls.map((call) => call.model)).toEqual(['gpt-6', 'claude-opus-5']);
    expect(await check({ ...here, host: 'codex' })).toMatchObject({ verdict: 'SHIP', independent: true });

    onMain({ 'lib.js': `// Constants.\n${LIB}` });
    world.git('rebase', 'main');
    await round(reviewer(), { host: 'codex' });
    expect(await check(here)).toMatchObject({ verdict: 'SHIP', independent: false });
  });

  test('someone with one vendor gets a clean check by a standing list, and not by the flag', async () => {
    const { world, round, verdict, here } = await branch();
    expect((await round(reviewer(), { host: 'claude', with: 'api:claude-opus-5' })).verdict).toBe('SHIP');
    expect(await verdict()).toBe('REVIEW_NEEDED');
    world.write({ '~/.config/adversarial-review/config.json': '{"with": ["api:claude-opus-5"]}' });
    await round(reviewer([EMPTY_CART]), { host: 'claude' });
    world.write({ 'cart.js': FIXED });
    await round(allFixed, { host: 'claude' });
    expect(await check(here)).toMatchObject({ verdict: 'SHIP', independent: false });
  });
});
