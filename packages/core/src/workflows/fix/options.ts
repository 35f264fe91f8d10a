import * as z from 'zod/mini';
import { count, inGroup, names, option, text, toggle } from '../../config/option-kinds.ts';
import { reviewOptions } from '../review/options.ts';

const {
  file: _file,
  text: _text,
  blind: _blind,
  followup: _followup,
  restart: _restart,
  ...shared
} = reviewOptions.shape;

export const fixOptions = z.object({
  ...inGroup('Fixing:', {
    test: text('A command to run in the sandbox after each edit. An edit that breaks it is rolled back'),
    prove: toggle('Reproduce each blocker with a test first. Only that test passing ends it'),
    fixer: option(names, "Who edits, as in --with (default: the author's vendor)"),
    rounds: option(
      count.check(z.maximum(10, 'expected 10 at most')),
      'The most rounds of edit and review (default: 3)',
    ),
    apply: toggle('Put the patch into the working folder, if nothing blocks at the end'),
  }),
  ...shared,
});
export type FixOptions = z.infer<typeof fixOptions>;
