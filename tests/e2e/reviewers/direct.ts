import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { reviewers } from '@adv-review/adapters';
import { loadSettings } from '@adv-review/core/config/settings';
import { attempt } from '@adv-review/core/reviewers/dispatch/attempt';
import { installationOf } from '@adv-review/core/reviewers/installation/machine';
import { candidatesOf } from '@adv-review/core/reviewers/routing/chain';
import * as z from 'zod/mini';
import type { World } from '../../support/index.ts';

/** One reviewer of a world, driven through the runner, for options that are simpler to give here than by a command. */
export function direct(world: World, name: string, variables = {}) {
  const context = { env: { ...world.env, ...variables }, cwd: world.project };
  const settings = loadSettings({}, context.env);
  const reviewer = reviewers.find((each) => each.name === name || each.command === name);
  return {
    reviewer,
    machine: installationOf(reviewer, settings, context).machine,
    async call({ model, watch, ...request } = {}) {
      const [candidate] = await candidatesOf(reviewer, model, settings, context);
      return attempt(candidate, { system: 'Review.', prompt: 'Hello.', timeoutMs: 30_000, ...request }, context, watch);
    },
  };
}

export const conversationFolder = (world: World) => mkdtempSync(join(world.root, 'conversation-'));

/** For tests that are not about the repository: `read` gives `the file PATH`. */
export const TOOLS = [
  {
    name: 'read',
    description: 'Reads a file.',
    input: z.strictObject({ path: z.string() }),
    isReadOnly: true,
    call: async ({ path }) => ({ text: `the file ${path}`, doing: `reading ${path}`, opened: path }),
  },
];
export const reading = (path: string) => ({ repo: 'read', input: { path } });
