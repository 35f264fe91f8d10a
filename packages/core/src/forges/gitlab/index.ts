import type { Forge } from '../forge.ts';
import { isRequestUrl } from './address.ts';
import { discuss } from './notes.ts';
import { resolve } from './resolve.ts';

export const gitlab: Forge = {
  claims: isRequestUrl,
  resolve,
  missingRemote: 'on GitLab (for your own, run `glab auth login --hostname HOST`, or set GITLAB_HOST)',
  discuss,
  dialect: {
    // A note may have a million characters, but every reader's browser loads them.
    bodyLength: 250_000,
    // GitLab.com takes 60 notes a minute.
    lineComments: 30,
    suggestion: (linesAbove) => `suggestion:-${linesAbove}+0`,
    // Merge requests, epics, snippets, milestones, labels, formulas, `[[wiki]]`, `[issue:1]` and `{+ a diff +}`.
    references: /[!&](?=\d)|\$|[%~](?=[\w"])|\[(?=[[+-]|\w+:)|\{(?=[+-])/g,
    // Quick actions, such as `/merge`. Older versions find them in some code blocks too.
    commands: /^(?=\/\w)/gm,
  },
};
