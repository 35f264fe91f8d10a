import { doctor, doctorOptions, installedCopies, toggle } from '@adv-review/core';
import { defineCommand, json } from '../command.ts';
import { show } from '../output.ts';
import { capabilitiesOf } from '../terminal/capabilities.ts';
import { renderDiagnosis } from '../terminal/doctor.ts';
import { renderDetails } from '../terminal/doctor-details.ts';
import { Pen } from '../terminal/pen.ts';

export default defineCommand({
  usage: 'doctor',
  summary: 'Show what works here, and what to do next',
  options: { ...doctorOptions.shape, verbose: toggle('Also show settings, paths, models and every fix'), json },
  examples: [
    ['doctor', 'Look, and call no model'],
    ['doctor --live --with codex', 'Prove that Codex answers'],
  ],
  async run({ json, verbose, ...options }, context) {
    const diagnosis = { ...(await doctor(options, context)), installed: await installedCopies(context) };
    const screen = capabilitiesOf(process.stdout, context.env);
    const render = verbose ? renderDetails : renderDiagnosis;
    return show(json, diagnosis, () => render(diagnosis, new Pen(screen, context.env), screen.columns));
  },
});
