import { reviewer } from './reviewer.ts';

export const opencode = { reviewer };
