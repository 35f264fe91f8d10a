import type { Forge } from './forge.ts';
import { listComments, publish } from './github/comments.ts';
import { resolve } from './github/resolve.ts';

/** GitHub is the only one. Each call names a clone or a pull request, so the choice among several belongs here. */
export const forge: Forge = { resolve, listComments, publish };
