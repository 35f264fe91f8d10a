import { join } from 'node:path';
import { flagsMissingFrom } from '../common/checks.ts';
import { defuseMentions } from '../common/defuse.ts';
import type { Call, Invocation, Machine } from '../types.ts';
import { AGENT } from './events.ts';
import { providerEnv, slugOf } from './models.ts';

const FLAGS = [
  '--input-format',
  '--output-format',
  '--disable-slash-commands',
  '--agent',
  '--print-timeout',
  '--model',
  '--json-schema',
  '--conversation',
];
// Older versions end on their own timeout with partial text and exit 0, so ours must come first.
const TIMEOUT_MARGIN_S = 60;
const NO_TIMEOUT_S = 7 * 86_400;

/** No flag makes `agy` read-only. An agent gets only the tools that it lists; `finish` returns a structured answer. */
function agentDefinition({ system, schema }: Call): string {
  return [
    '---',
    `name: ${AGENT}`,
    'description: Answers from the prompt alone.',
    'mainAgent: true',
    'subagent: false',
    'excludeDefaultComponents: true',
    'inheritCustomizations: false',
    'inheritMcp: false',
    `tools: [${schema ? 'finish' : ''}]`,
    '---',
    '# System Prompt',
    '',
    system,
  ].join('\n');
}

export function invoke(call: Call, machine: Machine): Invocation {
  // `agy` finds an agent only by name, under the folder that it runs in.
  const cwd = call.conversation?.folder ?? call.emptyFolder;
  const agents = join(cwd, '.agents', 'agents');
  const slug = slugOf(call.model, call.effort);
  const seconds = call.timeoutMs > 0 ? Math.ceil(call.timeoutMs / 1000) + TIMEOUT_MARGIN_S : NO_TIMEOUT_S;
  const message = { role: 'user', content: [{ type: 'text', text: defuseMentions(call.prompt) }] };
  return {
    kind: 'process',
    args: [
      ['--input-format', 'stream-json', '--output-format', 'stream-json', '--disable-slash-commands'],
      ['--agent', AGENT, '--print-timeout', `${seconds}s`],
      slug ? ['--model', slug] : [],
      call.schema ? ['--json-schema', join(call.scratch, 'schema.json')] : [],
      call.conversation?.resume ? ['--conversation', call.conversation.resume] : [],
    ].flat(),
    env: providerEnv(machine),
    cwd,
    stdin: `${JSON.stringify({ event: 'user', message })}\n`,
    files: {
      [join(agents, `${AGENT}.md`)]: agentDefinition(call),
      ...(call.schema && { 'schema.json': JSON.stringify(call.schema) }),
    },
  };
}

export async function rejectedFlags(machine: Machine): Promise<string[]> {
  return flagsMissingFrom(await machine.probe(['--help']), FLAGS);
}
