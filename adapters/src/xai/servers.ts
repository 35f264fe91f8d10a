// What xAI's servers take, whether through Grok or the `api` reviewer.
import type { Search } from '../types.ts';

/** xAI refuses an effort that the model lacks, and lists them nowhere. Undefined for an id not known to take any. */
export function grokEfforts(id: string): string[] | undefined {
  const version = Number(id.match(/\bgrok-(\d+(?:\.\d+)?)/)?.[1]);
  if (version >= 4.6) return ['low', 'medium', 'high', 'xhigh'];
  return version >= 4.5 ? ['low', 'medium', 'high'] : undefined;
}

/** The tools that xAI's servers run, by the names that both the CLI and the API use. */
export const SEARCH_TOOLS: Record<Search, readonly string[]> = {
  web: ['web_search'],
  x: ['x_search'],
  both: ['web_search', 'x_search'],
};
