import type { Search } from '../types.ts';

/** The tools that xAI's servers run, by the names that both the CLI and the API use. */
export const SEARCH_TOOLS: Record<Search, readonly string[]> = {
  web: ['web_search'],
  x: ['x_search'],
  both: ['web_search', 'x_search'],
};
