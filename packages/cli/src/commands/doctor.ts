import { doctor, doctorOptions, installedCopies } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';
import { renderDiagnosis } from '../terminal/doctor.ts';

export default defineCommand({
  usage: 'doctor',
  summary: 'Show what works here, and what to do next',
  options: { ...doctorOptions.shape, json },
  examples: [
    ['doctor', 'Look, and call no model'],
    ['doctor --live --with codex', 'Prove that Codex answers'],
  ],
  async run(options, context) {
    const diagnosis = await doctor(options, context);
    const installed = await installedCopies(context);
    return show(options.json, { ...diagnosis, installed }, () => renderDiagnosis(diagnosis, installed));
  },
});
