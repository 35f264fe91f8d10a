import { symlinkSync } from 'node:fs';
import { openRepository } from '@adv-review/core/repository/open';
import { expect } from 'vitest';
import { noise } from '../secrets/dummies.ts';

export const token = (seed = 1) => ['ghp', noise(36, seed)].join('_');

export function privateKey(seed = 1) {
  const lines = Array.from({ length: 6 }, (_, at) => (at % 2 ? '+' : 'M') + noise(63, seed * 10 + at));
  return {
    lines,
    text: ['-----BEGIN PRIVATE', ' KEY-----\n', lines.join('\n'), '\n-----END PRIVATE', ' KEY-----\n'].join(''),
  };
}

export function link(world, links) {
  for (const [name, destination] of Object.entries(links)) {
    world.write({ [name]: '' });
    world.write({ [name]: null });
    symlinkSync(destination as string, world.path(name));
  }
}

/** Each tool as a function that gives its text, with `!` before an error. Every reply is checked for its size. */
export function toolsOf(repository) {
  const call = (tool) => async (input) => {
    const { text, isError } = await tool.call(
      typeof input === 'string' ? { path: input } : input,
      new AbortController().signal,
    );
    expect(Buffer.byteLength(text)).toBeLessThan(isError ? 500 : 20_000);
    expect(text.split('\n').length).toBeLessThan(2000);
    return isError ? `!${text}` : text;
  };
  return Object.fromEntries(repository.tools.map((tool) => [tool.name, call(tool)]));
}

export const toolsFor = async (world, options = {}, where = {}) =>
  toolsOf(openRepository(await world.resolve(options, where), world.context(where)));

/** The tools for one change: as the working folder, as the index and as a commit. */
export async function inEveryView(world) {
  const working = await toolsFor(world);
  world.git('add', '--all');
  const staged = await toolsFor(world, { staged: true });
  world.commit({}, 'The change');
  return [working, staged, await toolsFor(world, { commit: 'HEAD' })];
}
