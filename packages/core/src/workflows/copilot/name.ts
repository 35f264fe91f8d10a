/** The reviewer's name in a result. It is in no chain, since asking it writes to GitHub. */
export const COPILOT = 'copilot';
