import { defineCommand } from '../command.ts';
import { json, routing } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const route = defineCommand({
  usage: 'route',
  summary: 'Show who would get the code, in what order, why, and on whose bill',
  flags: { ...routing, ...json },
  examples: [
    ['route', 'For code, from here'],
    ['route --host claude', 'For code, from Claude Code'],
    ['route --artifact plan', 'For a plan'],
  ],
  async run(flags, context) {
    const route = await (await import('@adv-review/core/reviewers/routing/route')).route(flags, context);
    if (flags.json) printJson(route);
    else print((await import('../terminal/route.ts')).renderRoute(route));
    return 0;
  },
});
