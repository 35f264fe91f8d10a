import { resolveTarget } from '@adv-review/core/workflows/common/target';
import { createWorld } from '../../../../support/index.ts';

export const AWS_KEY = ['AK', 'IA', 'Q7RZ4WXN2LPD5HJB'].join('');

export const numbered = (count, word = 'line') =>
  Array.from({ length: count }, (_, i) => `${word} ${i + 1}\n`).join('');
export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
export const paths = (target) => target.files.map(({ path }) => path);
export const skips = (target) => Object.fromEntries(target.skipped.map(({ path, reason }) => [path, reason]));
export const fileOf = (target, path) => target.files.find((file) => file.path === path);
export const changedLines = (target, path) =>
  fileOf(target, path).hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== ' '));

/** A world whose project holds one commit of the files, or no repository when they are null. */
export async function project(files = { 'a.js': 'one\n' }) {
  const world = await createWorld();
  if (files) world.commit(files);
  const context = ({ cwd = '.', env = {} } = {}) => ({ cwd: world.path(cwd), env: { ...world.env, ...env } });
  return Object.assign(world, {
    context,
    resolve: (options = {}, where = {}) => resolveTarget(options, context(where)),
  });
}
