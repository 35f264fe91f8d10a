import { defineCommand } from '../command.ts';
import { reviewing } from './review.ts';

export default defineCommand({
  ...reviewing('prove'),
  usage: 'prove [file]',
  summary: 'Review, then try to show each blocker by a test in a sandbox',
  examples: [
    ['prove', 'Everything not yet on the trunk'],
    ['prove --pr 42', 'A pull request'],
  ],
});
