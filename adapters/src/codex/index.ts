import type { Tool } from '../types.ts';
import { host } from './host.ts';

export const codex: Tool = { host };
