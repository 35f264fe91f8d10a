// The light entry. Most stops of an agent have nothing to review, and should not pay for loading the rest.

export { isIdleStop } from './workflows/gates/idle.ts';
