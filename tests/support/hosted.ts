// The git side of a stand-in for a forge: a bare repository, and a contributor who pushes to it.
import { join } from 'node:path';
import type { Files, World } from './world/world.ts';

export const REFUND = [
  'export function refund(order, amount) {',
  '  const balance = order.total - order.refunded;',
  '  order.refunded += amount;',
  '  gateway.send(order.card, amount);',
  '  return balance;',
  '}',
  '',
].join('\n');

export interface Contents {
  /** What the trunk had when the pull request branched off, and what the pull request changes. */
  base?: Files;
  head?: Files;
  message?: string;
}

/** The bare repository is to be `hub/SLUG.git`, for which each of `prefixes` then stands. `ref` is the pull request's. */
export function hostRepository(world: World, slug: string, prefixes: string[], ref: string, base: Files = {}) {
  const bare = join(world.root, 'hub', `${slug}.git`);
  const author = join(world.root, 'author');
  for (const prefix of prefixes)
    world.git('config', '--global', '--add', `url.file://${world.root}/hub/.insteadOf`, prefix);

  /** Git in the contributor's own clone. */
  const authorGit = (...args: string[]) => world.git('-C', author, ...args);
  const commitTo = (target: string, files: Files, text = 'Change') => {
    world.write(Object.fromEntries(Object.entries(files).map(([path, content]) => [join(author, path), content])));
    authorGit('add', '--all');
    authorGit('commit', '--allow-empty', '--message', text);
    authorGit('push', '--force', bare, `HEAD:${target}`);
    return authorGit('rev-parse', 'HEAD');
  };
  /** Adds a commit to the trunk. */
  const advanceTrunk = (files: Files, text?: string): string => {
    authorGit('switch', 'main');
    const tip = commitTo('refs/heads/main', files, text);
    authorGit('switch', 'refunds');
    return tip;
  };

  world.git('init', '--bare', bare);
  world.git('init', author);
  commitTo('refs/heads/main', { 'README.md': 'A shop.\n', ...base });
  world.git('clone', `${prefixes[0]}${slug}.git`, '.');
  authorGit('switch', '--create', 'refunds');
  return { bare, authorGit, advanceTrunk, commit: (files: Files, text?: string) => commitTo(ref, files, text) };
}
