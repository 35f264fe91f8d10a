import { join } from 'node:path';
import { findProgram } from '../world/programs.ts';
import type { Files, World } from '../world/world.ts';
import { Hub, SLUG } from './hub.ts';
import { serve } from './server.ts';

export { COPILOT } from './hub.ts';
export { RATE_LIMITED, refuse } from './server.ts';

/** For `describe.skipIf`. */
export const lacksGh = !findProgram('gh');
if (lacksGh) console.warn('gh is not installed, so the tests of pull requests are skipped.');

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
  /** Adds a commit to the pull request. */
  const push = (files: Files, text?: string): string => {
    hub.pull.head.sha = commitTo('refs/pull/7/head', files, text);
    return hub.pull.head.sha;
  };
  /** Adds a commit to the trunk. */
  const advanceTrunk = (files: Files, text?: string): string => {
    authorGit('switch', 'main');
    hub.pull.base.sha = commitTo('refs/heads/main', files, text);
    authorGit('switch', 'refunds');
    return hub.pull.base.sha;
  };

  world.git('init', '--bare', bare);
  world.git('init', author);
  hub.pull.base.sha = commitTo('refs/heads/main', { 'README.md': 'A shop.\n', ...base });
  world.git('clone', `https://${host}/${SLUG}.git`, '.');
  authorGit('switch', '--create', 'refunds');
  push(head, message);
  return Object.assign(hub, { push, advanceTrunk, authorGit });
}
