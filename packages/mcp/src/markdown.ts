import type { Diagnosis, Result, ToolCheck } from '@adv-review/core';
import { clean, codeSpan, headline, inlineText, isSealed, renderMarkdown, wasAnswered } from '@adv-review/core';
import { HINTS } from './advice.ts';

export function renderRun(result: Result, next: string | undefined): string {
  const step = next ? [`**Next:** ${next}`] : [];
  if (result.status !== 'running' && !(isSealed(result) && wasAnswered(result))) {
    return [renderMarkdown({ ...result, findingsPath: undefined }, HINTS), ...step].join('\n');
  }
  const { text, detail } = headline(result);
  return [
    `# ${text}: ${detail}`,
    [`Run ${codeSpan(result.id)}: ${result.target}`, ...result.notes].map((line) => `- ${inlineText(line)}`).join('\n'),
    ...step,
    ...(result.brief ? ['## Brief for your own review', clean(result.brief).trim()] : []),
  ].join('\n\n');
}

export function renderDiagnosis(diagnosis: Diagnosis): string {
  const { ready, host, chain, state, sandbox, tools, settings, notes, oneSubscription = [] } = diagnosis;
  return [
    ready ? '# READY\n' : '# NOT READY: no reviewer can answer\n',
    ...oneSubscription.map((advice) => `- ${inlineText(advice)}`),
    `- **Host:** ${host}`,
    `- **Order:** ${chain.join(', ') || 'nobody'}`,
    ...(state.writable ? [] : [`- **State:** ${codeSpan(state.path)} cannot be written, so no run can start`]),
    ...(sandbox ? [`- **Sandbox:** ${inlineText(`${sandbox.message} ${sandbox.fix}`)}`] : []),
    ...settings.map(({ name, value, source }) => `- **Setting:** ${inlineText(`${name} is ${value}, from ${source}`)}`),
    ...notes.map((note) => `- ${inlineText(note)}`),
    ...tools.flatMap(toolLines),
  ].join('\n');
}

function toolLines({ reviewer, state, reason, version, models, live, fixes }: ToolCheck): string[] {
  const facts = [
    state,
    reason,
    version,
    ...models.map(({ id }) => id),
    live && `live call: ${live.outcome}`,
    live?.message,
  ];
  return [
    `- **${reviewer}:** ${inlineText(facts.filter(Boolean).join(', '))}`,
    ...fixes.map((fix) => `  - **Fix, for the user:** ${inlineText(fix)}`),
  ];
}
