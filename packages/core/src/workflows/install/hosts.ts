import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hostNamed, hosts, reviewerOfHost, reviewers } from '@adv-review/adapters';
import { pickEnv } from '@adv-review/adapters/common/env';
import type { Addition, Feature, Host, Kit, Wiring } from '@adv-review/adapters/host';
import type { Env } from '@adv-review/adapters/types';
import manifest from '../../../../../.claude-plugin/plugin.json?raw';
import skill from '../../../../../skills/adversarial-review/SKILL.md?raw';
import { loadSettings, PREFIX, type Settings } from '../../config/settings.ts';
import { type Context, InputError } from '../../model/context.ts';
import { DEPTH_VARIABLE } from '../../reviewers/installation/guards.ts';
import { installationOf } from '../../reviewers/installation/machine.ts';
import { suggest } from '../../system/suggest.ts';
import { shellWord } from '../../system/template.ts';
import { commandOf } from './program.ts';
import { type InstallRecord, readRecord, strictKey, type Written } from './record.ts';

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
  'GITLAB_TOKEN',
  /^(GH|GITLAB|GLAB|VOLTA|ASDF|MISE)_/,
];

/** A host as it stands on this machine. */
export interface LocalHost extends Host {
  folder: string;
  /** Its program is on PATH, or it has left its settings folder. */
  found: boolean;
  /** What should be there for a feature. */
  additions(feature: Feature): Addition[];
}

export function readLocalHosts(context: Context) {
  const settings = loadSettings({}, context.env);
  const record = readRecord(context.env);
  const kit = kitOf(context.env, settings, [...record.variables, ...hosts.flatMap(({ wiring }) => wiring.variables)]);
  const all = hosts.map((host): LocalHost => {
    const tool = reviewerOfHost(host.name) ?? { name: host.name, command: host.processNames[0] ?? null };
    const { machine, missing } = installationOf(tool, settings, context);
    const folder = host.wiring.folder(machine);
    const hook = (gate: string) => {
      const hasFlag = record.strict.includes(strictKey(gate, folder));
      const flags = ['--host', host.name, '--deadline', `${HOOK_MINUTES - 1}m`, ...(hasFlag ? ['--strict'] : [])];
      const words = [...kit.command, 'hook', gate, ...flags];
      const command = words.map(shellWord).join(' ');
      return { words, command, timeout: HOOK_MINUTES * 60, strict: hasFlag || settings.strict };
    };
    const additions = (feature: Feature) => host.wiring.features[feature]?.({ ...kit, hook }, machine) ?? [];
    return { ...host, folder, found: !missing || existsSync(join(folder, host.wiring.foundBy ?? '')), additions };
  });
  return { all, record, kit };
}

export function hostsNamed(names: readonly string[], all: LocalHost[]): LocalHost[] {
  const named = names.map((name) => {
    const host = hostNamed(name.toLowerCase());
    if (host) return host.name;
    const valid = hosts.map((each) => each.name);
    throw new InputError(`There is no host ${JSON.stringify(name)}. ${suggest(name, valid)}`);
  });
  return all.filter(({ name }) => named.includes(name));
}

export const isIn = ({ name, folder }: LocalHost, written: Written) =>
  written.host === name && written.folder === folder;

/** The skill, what was installed before, and what is `asked` for now, as far as the host has them. */
export function featuresOf(host: LocalHost, { written }: InstallRecord, asked: readonly Feature[] = []): Feature[] {
  const wanted = ['skill', ...written.filter((each) => isIn(host, each)).map(({ feature }) => feature), ...asked];
  return (Object.keys(host.wiring.features) as Feature[]).filter((feature) => wanted.includes(feature));
}

/** `known` are the variables that steer the tools, and those that an earlier install handed to MCP servers. */
function kitOf(env: Env, settings: Settings, known: Wiring['variables']): Omit<Kit, 'hook'> {
  const command = commandOf(env);
  const [executable = '', ...args] = command;
  const program = command.map(shellWord).join(' ');
  return {
    command,
    program,
    shellWord,
    reviewCommands: ['review', 'check', 'findings', 'cross-validate', 'status', 'result'],
    skill: { name: 'adversarial-review', text: skillFor(program), manifest },
    mcp: {
      name: 'adv-review',
      server: { command: executable, args: [...args, 'mcp'] },
      variables: [...new Set(variablesOf(env, settings, known))].sort(),
      reviewTools: ['review', 'check', 'cross_validate', 'job_status'],
      guardedTools: ['ask'],
    },
  };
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
