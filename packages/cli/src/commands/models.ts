import { defineCommand } from '../command.ts';
import { json, text } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const models = defineCommand({
  usage: 'models',
  summary: 'List what each installed tool offers',
  flags: { 'set-default': text('Save reviewer:model in the config file; reviewer:default undoes that'), ...json },
  examples: [
    ['models', 'With vendors; * marks what a review would try'],
    ['models --set-default claude:opus', 'Always use Opus when Claude reviews'],
  ],
  async run(flags, context) {
    const { listModels, setDefaultModel } = await import('@adv-review/core/workflows/doctor/models');
    if (flags['set-default'] !== undefined) {
      const saved = setDefaultModel(flags['set-default'], context);
      if (flags.json) printJson(saved);
      else
        print(
          `${saved.reviewer} now uses ${saved.model === 'default' ? 'its own default' : saved.model}. Saved in ${saved.path}`,
        );
      return 0;
    }
    const offers = await listModels(context);
    if (flags.json) printJson(offers);
    else print((await import('../terminal/models.ts')).renderOffers(offers));
    return 0;
  },
});
