import { hosts, reviewers } from '@adv-review/adapters';
import { pickEnv } from '@adv-review/adapters/common/env';
import type { Env } from '@adv-review/adapters/types';
import type { Kit, Wiring } from '@adv-review/adapters/wiring';
import { PREFIX, type Settings } from '@adv-review/core/config/settings';
import { DEPTH_VARIABLE } from '@adv-review/core/reviewers/installation/guards';
import manifest from '../../../../.claude-plugin/plugin.json?raw';
import skill from '../../../../skills/adversarial-review/SKILL.md?raw';
import { commandOf, shellWord } from './program.ts';

/** A host that ends a hook says nothing of the review, so our own deadline is a minute shorter. */
const HOOK_MINUTES = 20;

const OWN_VARIABLES = [
  DEPTH_VARIABLE,
  new RegExp(`^${PREFIX}`),
  ...['CONFIG_HOME', 'DATA_HOME', 'STATE_HOME', 'CACHE_HOME', 'RUNTIME_DIR'].map((name) => `XDG_${name}`),
  ...['HTTP', 'HTTPS', 'ALL', 'NO'].flatMap((name) => [`${name}_PROXY`, `${name.toLowerCase()}_proxy`]),
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'NODE_EXTRA_CA_CERTS',
  'DBUS_SESSION_BUS_ADDRESS',
  'GH_TOKEN',
  'GITHUB_TOKEN',
  /^(GH|VOLTA|ASDF|MISE)_/,
];

/** `known` are the variables that steer the tools, and those that an earlier install handed to MCP servers. */
export function kitOf(env: Env, settings: Settings, known: Wiring['variables']): Omit<Kit, 'hook'> {
  const command = commandOf(env);
  const [program = '', ...args] = command;
  return {
    command,
    reviewCommands: ['review', 'cross-validate', 'status', 'result'],
    skill: { name: 'adversarial-review', text: skillFor(command.map(shellWord).join(' ')), manifest },
    mcp: {
      name: 'adv-review',
      server: { command: program, args: [...args, 'mcp'] },
      variables: [...new Set(variablesOf(env, settings, known))].sort(),
      reviewTools: ['review', 'cross_validate', 'job_status'],
      guardedTools: ['ask'],
    },
  };
}

export function hookOf(command: readonly string[], gate: string, host: string, strict: boolean) {
  const flags = ['--host', host, '--deadline', `${HOOK_MINUTES - 1}m`, ...(strict ? ['--strict'] : [])];
  return { command: [...command, 'hook', gate, ...flags].map(shellWord).join(' '), timeout: HOOK_MINUTES * 60 };
}

/** The skill with the exact command in place of the program's name, and without the advice on finding it. */
function skillFor(command: string): string {
  const bodyStart = skill.indexOf('\n---\n');
  const head = skill.slice(0, bodyStart).replace(/(?<=\()adv-review/g, () => JSON.stringify(command).slice(1, -1));
  const body = skill
    .slice(bodyStart)
    .replace(/(?<=^ *|`)adv-review(?= )/gm, () => command)
    .replace(/^`adv-review` is .*/m, () => `Where a report tells you to run \`adv-review\`, run \`${command}\`.`);
  return head + body;
}

/** Names only. Without them a reviewer would lose its gateway, and send the code to its vendor's public API. */
function variablesOf(env: Env, settings: Settings, known: Wiring['variables']): string[] {
  const wanted = [
    ...OWN_VARIABLES,
    ...settings.passEnv,
    ...reviewers.flatMap(({ name }) => settings.reviewers[name]?.keyVariable ?? []),
    ...known,
  ];
  const names = [...wanted.filter((each) => typeof each === 'string'), ...Object.keys(pickEnv(env, wanted))];
  return names.filter((name) => !hosts.some(({ markers }) => markers.includes(name)));
}
