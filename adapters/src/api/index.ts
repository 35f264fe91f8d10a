import type { Tool } from '../types.ts';
import { reviewer } from './reviewer.ts';

export const api: Tool = { reviewer };
