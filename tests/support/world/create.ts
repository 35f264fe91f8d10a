import { fileURLToPath } from 'node:url';
import { reviewer } from '../model/scripts.ts';
import { startScriptedModel } from '../model/server.ts';
import type { Script } from '../model/types.ts';
import { linkToCache, productNode } from './programs.ts';
import { SETUPS, type ToolName } from './tools.ts';
import { type Files, type Variables, World } from './world.ts';

type Behaviour =
  | 'answer'
  | 'nothing'
  | 'start-only'
  | 'error-text'
  | 'cut-json'
  | 'split-escapes'
  | 'hang'
  | 'ignore-sigterm'
  | 'grandchild-holds-stdout'
  | 'never-exits';

export interface WorldOptions {
  /** The real CLIs on the PATH. Those named in `scripts` are added. */
  tools?: ToolName[];
  /** For each tool without an entry in `scripts`. The default is a reviewer that finds nothing. */
  script?: Script;
  scripts?: Partial<Record<ToolName, Script>>;
  /** The built-in providers that Pi is set up for. The default is DeepSeek; beside `grok`, Pi has xAI too. */
  piProviders?: string[];
  /** `ADVERSARIAL_REVIEW_HOST: undefined` turns host detection back on. */
  env?: Variables;
  files?: Files;
}

export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const { tools = [], script = reviewer(), scripts = {}, piProviders = ['deepseek'] } = options;
  const world = new World(await startScriptedModel({ status: 403 }));
  for (const name of new Set([...tools, ...(Object.keys(scripts) as ToolName[])])) {
    const model = await startScriptedModel(scripts[name] ?? script);
    const { command, env, files = {}, shared = {} } = SETUPS[name](model.url, piProviders);
    world.models[name] = model;
    world.addExecutable(name, command);
    Object.assign(world.env, env);
    for (const [path, content] of Object.entries(files)) world.write({ [`~/${path}`]: content });
    for (const [path, cached] of Object.entries(shared)) linkToCache(world.path(`~/${path}`), cached);
  }
  Object.assign(world.env, options.env);
  world.write(options.files ?? {});
  return world;
}

/**
 * Puts a stand-in for `codex` on the PATH. It answers with `text`, or else with a review that holds `findings`,
 * and appends each call's `{args, prompt}` as a line of JSON to the file whose path is returned.
 */
export function addFakeCodex(
  world: World,
  behaviour: Behaviour = 'answer',
  reply: { text?: string; findings?: object[] } = {},
): string {
  const log = `${world.root}/fake-codex.jsonl`;
  world.write({ [log]: '' });
  const program = fileURLToPath(new URL('../fake-codex/codex.mjs', import.meta.url));
  world.addExecutable('codex', [productNode(), program, JSON.stringify({ behaviour, log, ...reply })]);
  return log;
}

/** Sets up the `api` reviewer, with a scripted model that is also `world.models.api`. */
export async function addApi(world: World, script: Script, model: string, protocol: 'chat' | 'responses' = 'chat') {
  world.models.api = await startScriptedModel(script);
  Object.assign(world.env, {
    ADVERSARIAL_REVIEW_API_BASE_URL: `${world.models.api.url}/v1`,
    ADVERSARIAL_REVIEW_API_MODEL: model,
    ADVERSARIAL_REVIEW_API_PROTOCOL: protocol,
  });
  return world.models.api;
}
