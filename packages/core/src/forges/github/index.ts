import type { Forge } from '../forge.ts';
import { isPullUrl } from './address.ts';
import { discuss } from './comments.ts';
import { resolve } from './resolve.ts';

export const github: Forge = {
  claims: isPullUrl,
  resolve,
  missingRemote: 'on GitHub (for Enterprise Server, run `gh auth login --hostname HOST`, or set GH_HOST)',
  discuss,
  // A body may have 65,536 characters. Many more comments make GitHub time out, or trip its limit on creating content.
  dialect: { bodyLength: 65_000, lineComments: 30, suggestion: () => 'suggestion' },
};
