import type { Tool } from '../types.ts';
import { host } from './host.ts';

export const antigravity: Tool = { host };
