import { defineCommand } from '../command.ts';
import { json, toggle } from '../flags.ts';
import { print, printError, printJson } from '../output.ts';

export const post = defineCommand({
  usage: 'post <id>',
  summary: 'Publish a run on its pull request, as one review',
  positionals: { id: 'A run of review --pr' },
  flags: { 'dry-run': toggle('Print what would be posted, and post nothing'), ...json },
  examples: [
    ['post RUN', 'Findings that are already there are not repeated'],
    ['post RUN --dry-run', 'Read it first'],
  ],
  async run({ id = '', json, 'dry-run': dryRun }, context) {
    const posting = await (await import('@adv-review/core')).post({ id, dryRun }, context);
    const { reviews, url, inline, inBody, repeated } = posting;
    const tally = `${inline} inline, ${inBody} in the body, ${repeated} already there`;
    for (const note of posting.notes) printError(note);
    if (json) printJson(posting);
    else if (reviews.length === 0) print(`Nothing new to post: ${url}`);
    else if (posting.posted) print(`Posted ${url} (findings: ${tally})`);
    else {
      printError(`Dry run for ${posting.pr.url} (findings: ${tally}). Nothing is posted.`);
      for (const { body, comments } of reviews) {
        print(`${body}\n\n`);
        for (const comment of comments) print(`----- ${comment.path}:${comment.line} -----\n${comment.body}\n\n`);
      }
    }
    return 0;
  },
});
