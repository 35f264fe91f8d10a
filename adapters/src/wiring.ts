import type { Machine } from './types.ts';

/** One thing that `install` can add to a host. */
export type Feature = 'skill' | 'allow' | 'mcp' | 'stop' | 'plan';

/** How adv-review is installed in a host. It only describes: the CLI writes, checks and removes. */
export interface Wiring {
  /** The tool's own settings folder. */
  folder(machine: Machine): string;
  /** What the user types to call the skill. */
  invocation: string;
  /** The variables that steer the tool as a reviewer. A pattern stands for those of its matches that are set. */
  variables: readonly (string | RegExp)[];
  /** What the user must still do before a hook runs. */
  hookAdvice?: string;
  features: Partial<Record<Feature, (kit: Kit, machine: Machine) => Piece[]>>;
}

/** What there is to install. */
export interface Kit {
  /** The words that start the installed program. */
  command: readonly string[];
  /** The subcommands that a user may approve in advance. */
  reviewCommands: readonly string[];
  /** `text` is SKILL.md with the command written in, and `manifest` is the plugin's plugin.json. */
  skill: { name: string; text: string; manifest: string };
  mcp: {
    name: string;
    server: { command: string; args: string[] };
    /** For a host that starts servers with an empty environment. */
    variables: string[];
    /** The tools that may be approved in advance, and those that never may. */
    reviewTools: readonly string[];
    guardedTools: readonly string[];
  };
  /** A gate's shell command for this host, the seconds that the host must allow it, and whether it is strict. */
  hook(gate: 'stop' | 'plan'): { command: string; timeout: number; strict: boolean };
}

export type Piece = OwnFile | Entry;

export interface OwnFile {
  path: string;
  text: string;
  /** A folder around it that must be ours alone. */
  within?: string;
}

/** One key in a JSON or TOML file of the user's. */
export interface Entry {
  path: string;
  key: string[];
  value: object;
  /** Set when the key holds a list and `value` is one item: a pattern that finds ours by its JSON. */
  item?: string;
}
