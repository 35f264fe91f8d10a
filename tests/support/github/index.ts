import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Files, World } from '../world/world.ts';
import { Hub, SLUG } from './hub.ts';
import { serve } from './server.ts';

export { COPILOT } from './hub.ts';
export { RATE_LIMITED, refuse } from './server.ts';

export const REFUND = [
  'export function refund(order, amount) {',
  '  const balance = order.total - order.refunded;',
  '  order.refunded += amount;',
  '  gateway.send(order.card, amount);',
  '  return balance;',
  '}',
  '',
].join('\n');

interface Options {
  host?: string;
  /** What the trunk had when the pull request branched off, and what the pull request changes. */
  base?: Files;
  head?: Files;
  message?: string;
}

/**
 * Gives a world the real gh, logged in as `maintainer` to a stand-in for GitHub with pull request 7 from a fork.
 * The project becomes a clone of the trunk, without the pull request's commits.
 */
export async function addGitHub(world: World, options: Options = {}) {
  const { host = 'github.com', base = {}, head = { 'refund.js': REFUND }, message } = options;
  const socket = join(world.root, 'gh.sock');
  const bare = join(world.root, 'hub', `${SLUG}.git`);
  const author = join(world.root, 'author');
  const hub = new Hub(world, bare, host);
  await serve(socket, (request) => hub.answer(request));
  world.addSystemPrograms('gh');
  Object.assign(world.env, { GH_TELEMETRY: '0' });
  world.write({
    '~/.config/gh/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n`,
    '~/.config/gh/hosts.yml': `${host}:\n  user: maintainer\n  oauth_token: maintainer\n`,
  });
  for (const prefix of [`https://${host}/`, `git@${host}:`]) {
    world.git('config', '--global', '--add', `url.file://${world.root}/hub/.insteadOf`, prefix);
  }

  /** Git in the contributor's own clone. */
  const authorGit = (...args: string[]) => world.git('-C', author, ...args);
  const commitTo = (ref: string, files: Files, text = 'Change') => {
    world.write(Object.fromEntries(Object.entries(files).map(([path, content]) => [join(author, path), content])));
    authorGit('add', '--all');
    authorGit('commit', '--allow-empty', '--message', text);
    authorGit('push', '--force', bare, `HEAD:${ref}`);
    return authorGit('rev-parse', 'HEAD');
  };
  /** Adds a commit to the pull request. Only this moves `base.sha`, as on GitHub. */
  const push = (files: Files, text?: string): string => {
    hub.pull.head.sha = commitTo('refs/pull/7/head', files, text);
    hub.pull.base.sha = hub.git('rev-parse', 'main');
    for (const commit of hub.git('rev-list', `main..${hub.pull.head.sha}`).split('\n')) hub.commits.add(commit);
    return hub.pull.head.sha;
  };
  /** Adds a commit to the trunk. */
  const advanceTrunk = (files: Files, text?: string): string => {
    authorGit('switch', 'main');
    const tip = commitTo('refs/heads/main', files, text);
    authorGit('switch', 'refunds');
    return tip;
  };

  /** From now on git is served only with a login, and partial clones too. Returns how often it has been served. */
  const makePrivate = (): (() => number) => {
    const log = join(world.root, 'served');
    world.write({ [log]: '' });
    const door = ['sh', fileURLToPath(new URL('private.sh', import.meta.url)), host, bare, log].join(' ');
    world.git('config', '--global', '--remove-section', `url.file://${world.root}/hub/`);
    world.git('config', '--global', `url.ext::${door} .insteadOf`, `https://${host}/`);
    world.git('config', '--global', 'protocol.ext.allow', 'always');
    for (const key of ['allowFilter', 'allowAnySHA1InWant']) hub.git('config', `uploadpack.${key}`, 'true');
    return () => readFileSync(log, 'utf8').length;
  };

  world.git('init', '--bare', bare);
  world.git('init', author);
  commitTo('refs/heads/main', { 'README.md': 'A shop.\n', ...base });
  world.git('clone', `https://${host}/${SLUG}.git`, '.');
  authorGit('switch', '--create', 'refunds');
  push(head, message);
  return Object.assign(hub, { push, advanceTrunk, authorGit, makePrivate });
}
