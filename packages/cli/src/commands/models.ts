import { listModels, modelsOptions, setDefaultModel } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { forPeople, show } from '../output.ts';
import { renderOffers } from '../terminal/lists.ts';

export default defineCommand({
  usage: 'models',
  summary: 'List what each installed tool offers',
  options: { ...modelsOptions.shape, json },
  examples: [
    ['models', 'With vendors; * marks what a review would try'],
    ['models --set-default claude:opus', 'Always use Opus when Claude reviews'],
  ],
  async run({ setDefault, json }, context) {
    if (setDefault === undefined) return show(json, await listModels(context), renderOffers);
    const saved = setDefaultModel(setDefault, context);
    const model = saved.model === 'default' ? 'its own default' : saved.model;
    return show(json, saved, () => `${saved.reviewer} now uses ${model}. Saved in ${forPeople(saved.path)}`);
  },
});
