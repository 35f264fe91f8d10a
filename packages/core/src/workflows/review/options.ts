import * as z from 'zod/mini';
import {
  count,
  inGroup,
  names,
  oneOf,
  option,
  required,
  string,
  text,
  time,
  toggle,
} from '../../config/option-kinds.ts';
import { failOnOption, routingOptions, targetOptions } from '../../config/options.ts';
import { STANCES } from '../../model/project.ts';

const panelSize = z.union([count, z.literal('all')], 'expected a number of vendors, or all');

export const reviewOptions = z.object({
  ...targetOptions.shape,
  ...inGroup('Review:', {
    focus: text('What to weigh most', 'What to weigh most'),
    stance: option(oneOf(STANCES), 'Try to break it (the default), or give a balanced review'),
    panel: option(panelSize, 'Ask this many vendors at once, or all', 'Number of vendors'),
    followup: text('Tell the reviewer what was fixed or is intended', 'What was fixed. Continues the last round'),
    restart: toggle('Open a new conversation that carries the findings so far', 'With followup: a new conversation'),
    fresh: toggle('Review everything, even what was confirmed before', 'Also what was confirmed before'),
    background: toggle('Return at once with a run id'),
    blind: toggle(
      "Hide the other vendor's review until cross-validate has yours",
      'Get a brief now, review it yourself too, then call cross_validate',
    ),
    jobs: option(count, 'How many parts to review at once (default: 8)'),
    maxCalls: option(count, 'Refuse a review that needs more model calls (default: 16)'),
  }),
  ...routingOptions.shape,
  ...failOnOption,
});
export type ReviewOptions = z.infer<typeof reviewOptions>;

/** A front end answers it with `previewReview`. */
export const dryRunOption = inGroup('Review:', {
  dryRun: toggle('Print the exact prompts, and call no model', 'Only show the prompts'),
});

// Not a tuple, whose JSON Schema is more than some models' providers take.
const pair = z.array(string, 'expected pairs').check(z.length(2, 'expected pairs'));
const pairs = z.array(pair as z.ZodMiniType as z.ZodMiniType<[string, string]>, 'expected pairs');

export const crossValidateOptions = z.object({
  id: required(string, 'The run that review --blind gave'),
  file: text('Your findings, as [{"severity": "P1", "title": "..."}]; - is stdin. Needed only the first time'),
  findings: option(z.unknown(), 'An array, a reply, or the JSON of either'),
  wait: option(time, 'Exit 4 if the review is still running after this long (default: wait for it)'),
  same: option(pairs, 'Pairs of findings to merge', 'Finding ids to merge'),
  distinct: option(pairs, 'Pairs of findings to split', 'Finding ids to split'),
});
export type CrossValidateOptions = z.infer<typeof crossValidateOptions>;

export const dismissOptions = z.object({
  id: required(names, "Each finding's id, or enough of its beginning"),
  reason: text('Why. Later reviewers and reports are told'),
  undo: toggle('Open them again'),
});
