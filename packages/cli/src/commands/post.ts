import { post, postOptions } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { print, printError, show } from '../output.ts';

export default defineCommand({
  usage: 'post <id>',
  summary: 'Publish a run on its pull request, as one review',
  options: { ...postOptions.shape, json },
  examples: [
    ['post RUN', 'Findings that are already there are not repeated'],
    ['post RUN --dry-run', 'Read it first'],
  ],
  async run(options, context) {
    const posting = await post(options, context);
    const { reviews, url, inline, inBody, repeated } = posting;
    const tally = `${inline} inline, ${inBody} in the body, ${repeated} already there`;
    for (const note of posting.notes) printError(note);
    if (reviews.length === 0) return show(options.json, posting, () => `Nothing new to post: ${url}`);
    if (posting.posted || options.json) return show(options.json, posting, () => `Posted ${url} (findings: ${tally})`);
    printError(`Dry run for ${posting.pr.url} (findings: ${tally}). Nothing is posted.`);
    for (const { body, comments } of reviews) {
      print(`${body}\n\n`);
      for (const comment of comments) print(`----- ${comment.path}:${comment.line} -----\n${comment.body}\n\n`);
    }
    return 0;
  },
});
