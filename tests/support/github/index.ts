import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Contents, hostRepository, REFUND } from '../hosted.ts';
import type { Files, World } from '../world/world.ts';
import { Hub, SLUG } from './hub.ts';
import { serve } from './server.ts';

export { REFUND } from '../hosted.ts';
export { COPILOT } from './hub.ts';
export { RATE_LIMITED, refuse } from './server.ts';

/**
 * Gives a world the real gh, logged in as `maintainer` to a stand-in for GitHub with pull request 7 from a fork.
 * The project becomes a clone of the trunk, without the pull request's commits.
 */
export async function addGitHub(world: World, options: Contents & { host?: string } = {}) {
  const { host = 'github.com', base, head = { 'refund.js': REFUND }, message } = options;
  const socket = join(world.root, 'gh.sock');
  const prefixes = [`https://${host}/`, `git@${host}:`];
  const { bare, authorGit, advanceTrunk, commit } = hostRepository(world, SLUG, prefixes, 'refs/pull/7/head', base);
  const hub = new Hub(world, bare, host);
  await serve(socket, (request) => hub.answer(request));
  world.addSystemPrograms('gh');
  Object.assign(world.env, { GH_TELEMETRY: '0' });
  world.write({
    '~/.config/gh/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n`,
    '~/.config/gh/hosts.yml': `${host}:\n  user: maintainer\n  oauth_token: maintainer\n`,
  });

  /** Adds a commit to the pull request. Only this moves `base.sha`, as on GitHub. */
  const push = (files: Files, text?: string): string => {
    hub.pull.head.sha = commit(files, text);
    hub.pull.base.sha = hub.git('rev-parse', 'main');
    for (const id of hub.git('rev-list', `main..${hub.pull.head.sha}`).split('\n')) hub.commits.add(id);
    return hub.pull.head.sha;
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

  push(head, message);
  return Object.assign(hub, { push, advanceTrunk, authorGit, makePrivate });
}
