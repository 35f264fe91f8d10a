import { route, routingOptions } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { forPeople, show } from '../output.ts';
import { renderRoute } from '../terminal/lists.ts';

export default defineCommand({
  usage: 'route',
  summary: 'Show who would get the code, why, and on whose bill',
  options: { ...routingOptions.shape, json },
  examples: [
    ['route', 'For code, from here'],
    ['route --host claude', 'For code, from Claude Code'],
    ['route --artifact plan', 'For a plan'],
  ],
  async run(options, context) {
    const found = await route(options, context);
    return show(options.json, found, () => renderRoute(found, forPeople, process.stdout.columns));
  },
});
