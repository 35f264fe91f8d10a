import { installed, unpackedGrok } from './programs.ts';

export type ToolName = 'codex' | 'claude' | 'grok' | 'pi' | 'opencode' | 'copilot' | 'gemini';

interface Setup {
  /** One path is linked, as npm would; a longer command gets a shim. */
  command: string[];
  env?: Record<string, string>;
  /** By path under HOME. */
  files?: Record<string, string>;
  /** Folders under HOME that all worlds share, each with its name in the tests' cache. */
  shared?: Record<string, string>;
}

export const dummyKey = (owner: string) => ['dummy', owner, 'key'].join('-');

/** How a user would point each CLI at another endpoint. */
export const SETUPS: Record<ToolName, (url: string, piProviders: string[]) => Setup> = {
  codex: (url) => ({
    command: [installed('@openai/codex/bin/codex.js')],
    files: {
      '.codex/auth.json': JSON.stringify({ auth_mode: 'apikey', OPENAI_API_KEY: dummyKey('codex') }),
      '.codex/config.toml': `openai_base_url = "${url}/v1"\nanalytics.enabled = false\nfeatures.plugins = false\n`,
    },
  }),
  claude: (url) => ({
    command: [installed('@anthropic-ai/claude-code/bin/claude.exe')],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: dummyKey('claude'),
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
  grok: (url) => ({
    command: [unpackedGrok()],
    env: { GROK_XAI_API_BASE_URL: `${url}/v1`, XAI_API_KEY: dummyKey('grok') },
  }),
  pi: (url, piProviders) => {
    const baseUrl = `${url}/v1`;
    // Pi picks up the Grok CLI's key from the environment, so xAI is always redirected.
    const providers: Record<string, object> = { xai: { baseUrl } };
    for (const name of piProviders) providers[name] = { baseUrl, apiKey: dummyKey('pi') };
    return {
      command: [installed('node/bin/node'), installed('@earendil-works/pi-coding-agent/dist/bundle/cli.js')],
      files: { '.pi/agent/models.json': JSON.stringify({ providers }) },
    };
  },
  opencode: (url) => ({
    command: [`${installed('opencode-ai').replace(/ai$/, `${process.platform}-${process.arch}`)}/bin/opencode`],
    files: {
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'deepseek/deepseek-v4-pro',
        provider: { deepseek: { options: { baseURL: `${url}/v1`, apiKey: dummyKey('opencode') } } },
      }),
    },
  }),
  copilot: (url) => ({
    command: [`${installed('@github/copilot')}-${process.platform}-${process.arch}/copilot`],
    env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: 'gpt-5.5' },
    // It would unpack 235 MB into every new HOME.
    shared: { [`${process.platform === 'darwin' ? 'Library/Caches' : '.cache'}/copilot/pkg`]: 'copilot' },
  }),
  gemini: (url) => ({
    command: [installed('@google/gemini-cli/bundle/gemini.js')],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: dummyKey('gemini'),
      // Without a model, it first asks a small one which to use.
      GEMINI_MODEL: 'gemini-3.8-flash',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    },
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  }),
};
