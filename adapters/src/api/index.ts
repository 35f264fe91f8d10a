import type { Tool } from '../types.ts';

export const api: Tool = {};
