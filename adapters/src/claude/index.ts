import type { Tool } from '../types.ts';
import { host } from './host.ts';
import { reviewer } from './reviewer.ts';

export const claude: Tool = { host, reviewer };
