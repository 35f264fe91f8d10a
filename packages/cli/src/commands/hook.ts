import { GATES } from '@adv-review/core/idle';
import { InputError } from '@adv-review/core/model/context';
import { suggest } from '@adv-review/core/system/suggest';
import { defineCommand } from '../command.ts';
import { host, text, toggle } from '../flags.ts';

export const hook = defineCommand({
  usage: 'hook <gate> [remote] [rest..]',
  summary: 'Run a gate. A host or git calls this, once install --gate has set it up',
  positionals: {
    gate: 'stop, plan or pre-push',
    remote: 'For pre-push, from git',
    rest: "Ignored: git's URL, or a hook manager's files",
  },
  flags: {
    ...host,
    strict: toggle('Also block when the review could not take place'),
    deadline: text("The limit for the whole review. Keep it below the hook's own (default: 9m)"),
  },
  examples: [
    ['hook stop --host claude', "As Claude Code's Stop hook"],
    ['hook pre-push "$@"', "In git's pre-push hook"],
  ],
  async run({ gate = '', remote = '', host, strict, deadline }, context) {
    const flags = { host, strict, deadline };
    if (gate === 'pre-push') return (await import('../hooks/pre-push.ts')).prePush(remote, flags, context);
    if (gate === 'stop' || gate === 'plan') return (await import('../hooks/agent.ts')).agentHook(gate, flags, context);
    throw new InputError(`There is no gate ${JSON.stringify(gate)}. ${suggest(gate, GATES)}`);
  },
});
