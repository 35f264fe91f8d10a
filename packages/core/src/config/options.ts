// The options that several commands share.
import { hosts } from '@adv-review/adapters';
import { ARTIFACTS } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import { FAIL_ON } from '../model/result-schema.ts';
import { count, inGroup, names, oneOf, option, string, text, texts, time, toggle } from './option-kinds.ts';

export const HOST_NAMES = hosts.map(({ name }) => name).join(', ');

export const hostOptions = z.object({
  host: text(`Who is asking, if not detected: ${HOST_NAMES} or unknown`, 'Detected if left out'),
});

/** Each also has a variable and a config key, and `loadSettings` looks up the names in all three. */
export const routingOptions = z.object(
  inGroup('Routing:', {
    ...hostOptions.shape,
    author: option(
      names,
      "Who wrote it: a host, a vendor, a model id, a list of these, or user (default: the host's vendor)",
      'Model that wrote it (your own id, if you did), or "user"',
    ),
    artifact: option(oneOf(ARTIFACTS), 'What the material is, if not what it looks like'),
    with: option(
      names,
      "Use exactly these reviewers, in order, even the author's own: codex,claude:opus",
      'reviewer[:model],... to use instead',
    ),
    without: option(names, 'Reviewers or vendors that get nothing, through whichever tool. It adds to the other lists'),
    effort: text('Reasoning effort: off, minimal, low, medium, high (the default), xhigh, max or ultra'),
    timeout: option(time, 'The limit for each attempt, such as 90s; 0 is none (default: 15m)', 'Per attempt: 90s, 15m'),
  }),
);
export type SharedOptions = z.infer<typeof routingOptions>;

const pullRequest = z.union([string, count], "expected a number or a pull request's URL");

/** What to review. At most one of `file`, `text`, `uncommitted`, `staged`, `base`, `commit` and `pr`. */
export const targetOptions = z.object({
  file: text('A plan, prompt, source file or diff; - is stdin (default: all work that is not on the trunk)'),
  text: text('The same, as text', 'A plan, prompt or diff'),
  ...inGroup('Target:', {
    uncommitted: toggle('Only what is not committed, untracked files included'),
    staged: toggle('Only what is staged'),
    base: text('Everything since the merge base with this ref', 'Git ref'),
    commit: text('One commit, or A..B', 'REV or A..B'),
    pr: option(pullRequest, 'A pull or merge request, by number or URL'),
    path: texts('Only the files that match this glob', 'Only these globs'),
    against: text('A plan or spec that the change should carry out', 'Spec file that it should carry out'),
  }),
});
export type TargetOptions = z.infer<typeof targetOptions> & Pick<SharedOptions, 'artifact'>;

export const failOnOption = inGroup('Report:', {
  failOn: option(oneOf(FAIL_ON), 'Exit 3 on a finding at least this grave (default: P1)'),
});

export const GATES = ['stop', 'plan', 'pre-push'] as const;
