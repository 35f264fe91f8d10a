import type { Tool } from '../types.ts';
import { host } from './host.ts';

export const xai: Tool = { host };
