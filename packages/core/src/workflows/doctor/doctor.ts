import { existsSync } from 'node:fs';
import { reviewers } from '@adv-review/adapters';
import type { Vendor } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { toggle } from '../../config/option-kinds.ts';
import { routingOptions } from '../../config/options.ts';
import { loadSettings } from '../../config/settings.ts';
import type { Context } from '../../model/context.ts';
import { refuseRecursion, sandboxBlock } from '../../reviewers/installation/guards.ts';
import { route } from '../../reviewers/routing/route.ts';
import { remove, saveText } from '../../system/files.ts';
import { configFile, statePath } from '../../system/folders.ts';
import { checkTool, type ToolCheck } from './tool.ts';

export const doctorOptions = z.extend(routingOptions, {
  live: toggle('Make one tiny real call to each reviewer', 'Make a tiny real call to each'),
});

/** What works here, and how to fix the rest. */
export interface Diagnosis {
  /** Whether some reviewer in the chain looks able to answer. */
  ready: boolean;
  host: string;
  author: Vendor[];
  /** The reviewers that would be asked, in order. */
  chain: string[];
  config: { path: string; exists: boolean };
  state: { path: string; writable: boolean };
  /** Set inside a host's sandbox that has no network. No tool is looked at then. */
  sandbox?: { message?: string; fix?: string };
  tools: ToolCheck[];
}

/** With `live`, it makes one tiny call to each installed reviewer. */
export async function doctor(options: z.infer<typeof doctorOptions>, context: Context): Promise<Diagnosis> {
  const { env } = context;
  const settings = loadSettings(options, env);
  const blocked = await sandboxBlock(env);
  if (options.live) refuseRecursion(env);
  const checked = reviewers.filter(
    ({ name }) => !blocked && (settings.with?.some((entry) => entry.reviewer === name) ?? true),
  );
  const tools = await Promise.all(
    checked.map((reviewer) => checkTool(reviewer, settings, Boolean(options.live), context)),
  );
  const { host, author, chain } = await route(options, context);
  const order = [...new Set(chain.map(({ reviewer }) => reviewer))];

  const trial = statePath(env, `trial-${process.pid}`);
  return {
    ready: tools.some(({ reviewer, state }) => state === 'ready' && order.includes(reviewer)),
    host,
    author,
    chain: order,
    config: { path: configFile(env), exists: existsSync(configFile(env)) },
    state: { path: statePath(env), writable: saveText(trial, 'trial') && remove(trial) },
    sandbox: blocked && { message: blocked.message, fix: blocked.fix },
    tools,
  };
}
