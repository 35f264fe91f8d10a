import type { Reviewer } from '../types.ts';

/** One line to paste, which installs a tool and logs in. */
export const setUpCommand = ({ fixes }: Reviewer): string => `${fixes.install} && ${fixes.login}`;
