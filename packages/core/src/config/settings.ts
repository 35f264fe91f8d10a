import { hostNamed, hosts, reviewerNamed, reviewers } from '@adv-review/adapters';
import { isOn } from '@adv-review/adapters/common/env';
import type { Artifact, Env, Reviewer, ReviewerSettings } from '@adv-review/adapters/types';
import type * as z from 'zod/mini';
import { InputError } from '../model/context.ts';
import { COPILOT, type Severity } from '../model/result.ts';
import { configFile } from '../system/folders.ts';
import { suggest } from '../system/suggest.ts';
import { parseDuration } from './duration.ts';
import { type Config, fields, parseSetting, readConfig, reviewerFields } from './file.ts';
import { flagOf } from './option-kinds.ts';
import type { SharedOptions } from './options.ts';

export const PREFIX = 'ADVERSARIAL_REVIEW_';
const DEFAULT_TIMEOUT_MS = 15 * 60_000;
// Node fires a longer timer at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Flags, variables and the config file, merged and checked. Plain data, so a worker can be handed it. */
export interface Settings {
  host?: string;
  author?: string[] | Partial<Record<Artifact, string[]>>;
  artifact?: Artifact;
  with?: { reviewer: string; model?: string }[];
  /** `with` comes from a variable or the config file, so it was not chosen with this work's authors in mind. */
  withIsStanding: boolean;
  timeoutMs: number;
  failOn: Severity | 'never';
  maxCalls: number;
  jobs: number;
  passEnv: string[];
  allowWrite: boolean;
  strict: boolean;
  /** The gates run `prove` in place of `review`. */
  prove: boolean;
  forceDegraded: boolean;
  reviewers: Record<string, ReviewerSettings>;
}

type Field = keyof typeof fields;
type Flags = SharedOptions & { failOn?: string; maxCalls?: number; jobs?: number };

/** Flag beats variable beats config file. */
export function loadSettings(flags: Flags, env: Env, config = readConfig(env)): Settings {
  function setting<Key extends Field, T = Config[Key]>(
    key: Key,
    refine = (value: NonNullable<Config[Key]>, _source: string) => value as T,
  ): T | undefined {
    const variable = PREFIX + key.replace(/[A-Z]/g, '_$&').toUpperCase();
    const [source, value] =
      [
        [flagOf(key), flags[key as keyof Flags]] as const,
        [variable, fromVariable(key, env[variable])] as const,
        [`${configFile(env)}: ${key}`, config[key]] as const,
      ].find(([, each]) => each !== undefined) ?? [];
    const schema = fields[key] as unknown as z.ZodMiniType<NonNullable<Config[Key]>>;
    return source === undefined ? undefined : refine(parseSetting(schema, value, source), source);
  }

  const effort = setting('effort');
  const settingsOf = (reviewer: Reviewer): ReviewerSettings => {
    const [configured, variables] = [config.reviewers?.[reviewer.name], reviewerVariables(reviewer, env)];
    const efforts = [flags.effort, variables.effort, env[`${PREFIX}EFFORT`], configured?.effort, effort];
    return { ...configured, ...variables, effort: efforts.find(Boolean) };
  };
  return {
    host: setting('host', parseHost),
    author: setting('author'),
    artifact: setting('artifact'),
    with: setting('with', (entries, source) => entries.map((entry) => parseChainEntry(entry, source))),
    withIsStanding: flags.with === undefined,
    timeoutMs: Math.min(setting('timeout', parseDuration) ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMER_MS),
    failOn: setting('failOn') ?? 'P1',
    maxCalls: setting('maxCalls') ?? 16,
    jobs: setting('jobs') ?? 8,
    passEnv: setting('passEnv') ?? [],
    allowWrite: setting('allowWrite') ?? false,
    strict: setting('strict') ?? false,
    prove: config.prove ?? false,
    forceDegraded: isOn(env[`${PREFIX}FORCE_DEGRADED`]),
    reviewers: Object.fromEntries(reviewers.map((reviewer) => [reviewer.name, settingsOf(reviewer)])),
  };
}

function fromVariable(key: Field, value: string | undefined): unknown {
  if (!value) return undefined;
  if (key === 'maxCalls' || key === 'jobs') return Number(value);
  return key === 'allowWrite' || key === 'strict' ? isOn(value) : value;
}

function reviewerVariables(reviewer: Reviewer, env: Env): ReviewerSettings {
  const entries = Object.entries(reviewer.variables).flatMap(([key, name]) => {
    const schema = reviewerFields[key as keyof ReviewerSettings] as z.ZodMiniType;
    return env[PREFIX + name] ? [[key, parseSetting(schema, env[PREFIX + name], PREFIX + name)]] : [];
  });
  return Object.fromEntries(entries);
}

function parseHost(name: string, source: string): string {
  const host = name.toLowerCase() === 'unknown' ? 'unknown' : hostNamed(name.toLowerCase())?.name;
  if (host) return host;
  const valid = [...hosts.map((each) => each.name), 'unknown'];
  throw new InputError(`${source}: there is no host ${JSON.stringify(name)}. ${suggest(name, valid)}`);
}

// A model id may hold colons of its own (`qwen3:32b`).
export function parseChainEntry(entry: string, source: string): { reviewer: string; model?: string } {
  const [name = '', ...rest] = entry.split(':');
  const reviewer = reviewerNamed(name.toLowerCase());
  const model = rest.join(':') || undefined;
  if (model?.startsWith('-')) throw new InputError(`${source}: ${JSON.stringify(model)} is not a model id.`);
  if (reviewer) return { reviewer: reviewer.name, model };
  if (name.toLowerCase() === COPILOT)
    throw new InputError(
      `${source}: asking Copilot writes to GitHub, so it has a command of its own. Take copilot out here, and run \`adv-review request-copilot --pr N\`.`,
    );
  const valid = reviewers.map((each) => each.name);
  throw new InputError(`${source}: there is no reviewer ${JSON.stringify(name)}. ${suggest(name, valid)}`);
}
