// One line for each supported tool. Its folder exports a `reviewer`, a `host`, or both.
export * as antigravity from './antigravity/index.ts';
export * as api from './api/index.ts';
export * as claude from './claude/index.ts';
export * as codex from './codex/index.ts';
export * as copilot from './copilot/index.ts';
export * as cursor from './cursor/index.ts';
export * as gemini from './gemini/index.ts';
export * as opencode from './opencode/index.ts';
export * as pi from './pi/index.ts';
export * as xai from './xai/index.ts';
