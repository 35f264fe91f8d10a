import { defineCommand } from '../command.ts';
import { json, routing, toggle } from '../flags.ts';
import { print, printJson } from '../output.ts';

export const doctor = defineCommand({
  usage: 'doctor',
  summary: 'Show what works here, and how to fix the rest',
  flags: { live: toggle('Make one tiny real call to each reviewer'), ...routing, ...json },
  examples: [
    ['doctor', 'Look, and call no model'],
    ['doctor --live --with codex', 'Prove that Codex answers'],
  ],
  async run(flags, context) {
    const diagnosis = await (await import('@adv-review/core/workflows/doctor/doctor')).doctor(flags, context);
    const installed = await (await import('@adv-review/core')).installedCopies(context);
    if (flags.json) printJson({ ...diagnosis, installed });
    else print((await import('../terminal/doctor.ts')).renderDiagnosis(diagnosis, installed));
    return 0;
  },
});
