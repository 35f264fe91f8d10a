import { hostNamed, hosts, reviewerNamed, reviewers } from '@adv-review/adapters';
import { isOn } from '@adv-review/adapters/common/env';
import type { Artifact, Env, Reviewer, ReviewerSettings } from '@adv-review/adapters/types';
import type * as z from 'zod/mini';
import { InputError } from '../model/context.ts';
import type { Authors, Exclusion, Project, ProjectKeys } from '../model/project.ts';
import { COPILOT, type Severity } from '../model/result.ts';
import { groupBy } from '../system/collections.ts';
import { configFile } from '../system/folders.ts';
import { suggest } from '../system/suggest.ts';
import { parseDuration } from './duration.ts';
import { type Config, fields, parseSetting, readConfig, reviewerFields } from './file.ts';
import { flagOf } from './option-kinds.ts';
import type { SharedOptions } from './options.ts';
import { parseExcluded } from './without.ts';

export const PREFIX = 'ADVERSARIAL_REVIEW_';
const DEFAULT_TIMEOUT_MS = 15 * 60_000;
// Node fires a longer timer at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;
export const DEFAULT_EFFORT = 'high';

/** A setting that is not the default. `source` is the flag, the variable or the file that it came from. */
export interface Given {
  name: string;
  value: unknown;
  source: string;
  kind: 'flag' | 'variable' | 'project' | 'user';
}

/** Flags, variables and the config files, merged and checked. Plain data, so a worker can be handed it. */
export interface Settings {
  host?: string;
  author?: Authors;
  artifact?: Artifact;
  with?: { reviewer: string; model?: string }[];
  /** `with` comes from a variable or the config file, so it was not chosen with this work's authors in mind. */
  withIsStanding: boolean;
  without: Exclusion[];
  stance: NonNullable<ProjectKeys['stance']>;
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
  /** What the project's file says, once `withProject` has laid it over the user's. */
  project?: Project['keys'];
  given: Given[];
}

type Field = keyof typeof fields;
type Flags = SharedOptions & { failOn?: string; stance?: string; maxCalls?: number; jobs?: number };

/** Flag beats variable beats config file. The project's file needs git, and is added by `withProject`. */
export function loadSettings(flags: Flags, env: Env, config = readConfig(env)): Settings {
  const given: Given[] = [];
  const inFile = (name: string, value: unknown): Given => ({ name, value, source: configFile(env), kind: 'user' });
  const placeOf = ({ name, source, kind }: Given) => (kind === 'user' ? `${source}: ${name}` : source);
  function givenFor(name: Field): Given[] {
    const variable = PREFIX + name.replace(/[A-Z]/g, '_$&').toUpperCase();
    const places: Given[] = [
      { name, value: flags[name as keyof Flags], source: flagOf(name), kind: 'flag' },
      { name, value: fromVariable(name, env[variable]), source: variable, kind: 'variable' },
      inFile(name, config[name]),
    ];
    return places.filter(({ value }) => value !== undefined);
  }
  function setting<Key extends Field, T = Config[Key]>(
    key: Key,
    refine = (value: NonNullable<Config[Key]>, _source: string) => value as T,
  ): T | undefined {
    const [first] = givenFor(key);
    if (!first) return undefined;
    const schema = fields[key] as unknown as z.ZodMiniType<NonNullable<Config[Key]>>;
    const value = parseSetting(schema, first.value, placeOf(first));
    given.push({ ...first, value });
    return refine(value, placeOf(first));
  }

  const effort = setting('effort');
  const settingsOf = (reviewer: Reviewer): ReviewerSettings => {
    const [configured, variables] = [config.reviewers?.[reviewer.name], reviewerVariables(reviewer, env)];
    const efforts = [flags.effort, variables.effort, env[`${PREFIX}EFFORT`], configured?.effort, effort];
    const own: ReviewerSettings = { ...configured, ...variables };
    const merged = { ...own, effort: efforts.find(Boolean) };
    for (const key of Object.keys(own) as (keyof ReviewerSettings)[]) {
      const variable = key in variables && ({ source: PREFIX + reviewer.variables[key], kind: 'variable' } as const);
      if (own[key] === merged[key])
        given.push({ ...inFile(`reviewers.${reviewer.name}.${key}`, own[key]), ...variable });
    }
    return merged;
  };
  const byReviewer = Object.fromEntries(reviewers.map((reviewer) => [reviewer.name, settingsOf(reviewer)]));
  const declared = Object.values(byReviewer).flatMap(({ vendor }) => vendor ?? []);
  // Unlike any other setting, these add up.
  const without = givenFor('without').flatMap((each) => {
    const place = placeOf(each);
    const names = parseSetting(fields.without, each.value, place).map((name) => parseExcluded(name, place, declared));
    if (names.length > 0) given.push({ ...each, value: names });
    return names.map((name) => ({ name, source: each.source }));
  });
  return {
    host: setting('host', parseHost),
    author: setting('author'),
    artifact: setting('artifact'),
    with: setting('with', (entries, source) => entries.map((entry) => parseChainEntry(entry, source))),
    withIsStanding: flags.with === undefined,
    without,
    stance: setting('stance') ?? 'adversarial',
    timeoutMs: Math.min(setting('timeout', parseDuration) ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMER_MS),
    failOn: setting('failOn') ?? 'P1',
    maxCalls: setting('maxCalls') ?? 16,
    jobs: setting('jobs') ?? 8,
    passEnv: setting('passEnv') ?? [],
    allowWrite: setting('allowWrite') ?? false,
    strict: setting('strict') ?? false,
    prove: config.prove ?? false,
    forceDegraded: isOn(env[`${PREFIX}FORCE_DEGRADED`]),
    reviewers: byReviewer,
    given,
  };
}

/** The project's file beats the user's, and a flag or a variable beats it. Settings that have it already stay as they are. */
export function withProject(settings: Settings, project: Project | undefined): Settings {
  if (!project || settings.project) return settings;
  if (project.fault) throw new InputError(project.fault);
  const isOverruled = (name: string) =>
    name !== 'author' && settings.given.some((each) => each.name === name && each.kind !== 'user');
  const keys: Project['keys'] = Object.fromEntries(Object.entries(project.keys).filter(([name]) => !isOverruled(name)));
  const { failOn = settings.failOn, stance = settings.stance } = keys;
  const lists = [...groupBy(project.without, ({ source }) => source)].map(([source, entries]) => ({
    name: 'without',
    value: entries.map(({ name }) => name),
    source,
  }));
  const added = [...Object.entries(keys).map(([name, value]) => ({ name, value, source: project.source })), ...lists];
  return {
    ...settings,
    failOn,
    stance,
    without: [...settings.without, ...project.without],
    project: project.keys,
    given: [
      ...settings.given.filter(({ name }) => name === 'author' || !(name in keys)),
      ...added.map((each) => ({ ...each, kind: 'project' as const })),
    ],
  };
}

/** The project's `failOn` says what blocks in its repository, so it bears on the verdict too. No other does. */
export const thresholdOf = ({ failOn, project }: Settings): Severity | undefined =>
  failOn === project?.failOn ? project.failOn : undefined;

/** What a run's result keeps of `failOn`. Where no flag or project has a say, the reader's own setting applies. */
export const failOnFacts = (settings: Settings, flag: string | undefined) => ({
  failOn: flag || settings.project?.failOn ? settings.failOn : undefined,
  threshold: thresholdOf(settings),
});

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
