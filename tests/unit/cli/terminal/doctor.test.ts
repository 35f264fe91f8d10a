import { reviewerNamed, reviewers } from '@adv-review/adapters';
import { renderDiagnosis } from '@adv-review/cli/terminal/doctor';
import { renderDetails } from '@adv-review/cli/terminal/doctor-details';
import { Pen } from '@adv-review/cli/terminal/pen';
import { oneSubscriptionAdvice } from '@adv-review/core/reviewers/routing/one-subscription';
import { expect, test } from 'vitest';

const env = { HOME: '/home/me' };
const pen = new Pen({ columns: 80, color: false, links: false }, env);
const works = (vendor) => ({
  state: 'ready',
  version: '1.2.3',
  path: '/home/me/bin/tool',
  models: [{ id: null, vendor }],
});
const loggedOut = {
  ...works('openai'),
  state: 'trouble',
  login: { state: 'logged-out' },
  fixes: ['Log in: `codex login`'],
};
const skill = (state) => ({ host: 'claude', feature: 'skill', path: '/home/me/.claude/skills/a', state });
const gateOff = {
  host: 'git',
  feature: 'pre-push',
  path: '/a',
  state: 'missing',
  fix: 'adv-review install --gate pre-push',
};

const machine = (found, fields = {}) => ({
  ready: Object.entries(found).some(([name, { state }]) => name !== 'claude' && state === 'ready'),
  host: 'claude',
  author: ['anthropic'],
  chain: Object.keys(found).filter((name) => name !== 'claude'),
  config: { path: '/home/me/.config/adversarial-review/config.json', exists: false },
  state: { path: '/home/me/.local/state/adversarial-review', writable: true },
  settings: [],
  notes: [],
  prove: { works: true },
  installed: [skill('current')],
  tools: reviewers.map(({ name, label, optIn }) => ({
    ...{ reviewer: name, label, state: optIn ? 'unused' : 'missing', models: [], rejectedFlags: [], fixes: [] },
    ...found[name],
  })),
  ...fields,
});

const claude = works('anthropic');
const two = { claude, codex: works('openai') };
const oneSubscription = oneSubscriptionAdvice(reviewerNamed('claude'), env, () => true);
const alone = machine({ claude }, { oneSubscription });
const everything = machine(Object.fromEntries(reviewers.map(({ name }) => [name, works('openai')])));

test.each([
  ['nothing installed', machine({}), /^Not ready/, 'npm install -g @openai/codex && codex login'],
  ['nothing installed, under Codex', machine({}, { author: ['openai'] }), /^Not ready/, 'claude auth login'],
  ['one subscription', alone, /^Not ready.*\n\n {2}With one subscription/, 'codex login'],
  ['a lost login', machine({ claude, codex: loggedOut }, { oneSubscription }), /not logged in/, 'Codex: Log in'],
  ['two vendors', machine(two), /^Ready: Codex/, 'adv-review review'],
  ['no skill yet', machine(two, { installed: [skill('missing')] }), /^Ready/, 'adv-review install'],
  ['a gate that is off', machine(two, { installed: [gateOff] }), /✗ To repair +git pre-push/, '--gate pre-push'],
  [
    'a host without network',
    machine({}, { tools: [], sandbox: { message: 'No net.', fix: 'Leave it.' } }),
    /No net/,
    'Leave it.',
  ],
  ['every tool', everything, /^Ready/, 'adv-review review'],
])('with %s, doctor fits one screen and names one next step', (_, diagnosis, state, step) => {
  const text = renderDiagnosis(diagnosis, pen, 80);
  expect(text).toMatch(state);
  expect(text.split('\nNext\n')[1]).toContain(step);
  expect(text.split('\n').length).toBeLessThan(24);
  expect(text.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('--verbose has the paths, written with `~`', () => {
  const text = renderDetails(alone, pen, 80);
  expect(text).toMatch(/Config +~\/\.config.*Path +~\/bin\/tool.*current: ~\/\.claude/s);
  expect(text).not.toContain('/home/me');
});
