import type { Tool } from '../types.ts';
import { reviewer } from './reviewer.ts';

export const opencode: Tool = { reviewer };
