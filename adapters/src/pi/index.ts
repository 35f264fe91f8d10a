import type { Tool } from '../types.ts';
import { host } from './host.ts';

export const pi: Tool = { host };
