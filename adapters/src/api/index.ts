import { reviewer } from './reviewer.ts';

export const api = { reviewer };
