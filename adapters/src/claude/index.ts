import { host } from './host.ts';
import { reviewer } from './reviewer.ts';

export const claude = { host, reviewer };
