// `--safe-mode` alone still applies the repository's base URL and runs its apiKeyHelper; `--restricted` stops both.
export const ISOLATION = [
  '--print',
  '--output-format=stream-json',
  '--verbose',
  '--safe-mode',
  '--restricted',
  '--strict-mcp-config',
  '--disable-slash-commands',
  '--permission-mode=dontAsk',
];

export const ISOLATION_ENV = {
  // Without it, `@path` anywhere in the prompt uploads that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
};

/** With these, Claude starts, answers one question about itself and ends, without a model call. */
export const HANDSHAKE = {
  args: [...ISOLATION, '--no-session-persistence', '--input-format=stream-json'],
  input: `${JSON.stringify({ type: 'control_request', request_id: '1', request: { subtype: 'initialize' } })}\n`,
};
