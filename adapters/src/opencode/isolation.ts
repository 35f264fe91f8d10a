import { pickEnv } from '../common/env.ts';
import type { Env, Machine } from '../types.ts';

// Not FFF, its file index: without that, it downloads ripgrep.
const SWITCHED_OFF = [
  'AUTOCOMPACT',
  'AUTOUPDATE',
  'CLAUDE_CODE',
  'EXTERNAL_SKILLS',
  'LSP_DOWNLOAD',
  'MODELS_FETCH',
  'PROJECT_CONFIG',
];
const USER_SETTINGS = [
  'OPENCODE_MODELS_PATH',
  'OPENCODE_MODELS_URL',
  'OPENCODE_ENABLE_EXPERIMENTAL_MODELS',
  'OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX',
];

/**
 * No flag keeps out the user's MCP servers, instructions and custom tools, so OpenCode looks for its config in
 * `folder`. Its data folder stays where it is, since a login is refreshed there.
 */
export function isolatedIn(folder: string, { env }: Machine): Env {
  return {
    ...pickEnv(env, USER_SETTINGS),
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
    XDG_CONFIG_HOME: folder,
    // Hides ~/.opencode. Moving HOME itself would also hide the user's AWS and Google credentials.
    OPENCODE_TEST_HOME: folder,
    BUN_TMPDIR: folder,
    // It installs packages by itself, with npm's library.
    npm_config_offline: 'true',
    npm_config_cache: folder,
  };
}
