/** The name of our MCP server. Each tool puts it before the names of the tools, in its own way. */
export const SERVER_NAME = 'repo';

/** For a tool's own limit on one call of ours, which may run a test suite. The runner has the real deadline. */
export const CALL_LIMIT_MS = 86_400_000;
