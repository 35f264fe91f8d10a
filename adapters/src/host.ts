import type { Artifact, Env, Machine, Slot, Vendor } from './types.ts';

/** A tool in the role of the agent that runs adv-review. */
export interface Host {
  name: string;
  label: string;
  /** Variables that the tool sets for its children. A user's own settings are not markers. */
  markers: readonly string[];
  /** File names of its executable, without an extension. The first is its command. */
  processNames: readonly string[];
  /** The path of its script, where a file name does not tell it. */
  script?: RegExp;
  /** What it calls itself in an MCP handshake. */
  mcpClient?: RegExp;
  /**
   * A variable that is set when a command may be in its sandbox, and the supported way out. A `proxied` sandbox lets
   * some hosts through, so only a call can tell whether it is in the way.
   */
  sandbox?: { hint: string; fix: string; proxied?: boolean };
  /** The vendors whose models may be writing under it. Empty when that cannot be told. */
  authors(env: Env): Vendor[];
  /** It serves several vendors and names none, so `authors` is only the likeliest. */
  hidesModel?: boolean;
  /** The model of the session that a command runs in, for a tool that keeps that in a file. */
  sessionModel?(machine: Pick<Machine, 'env' | 'home' | 'readFile'>): string | undefined;
  /** Its row of the routing table. */
  order(artifact: Artifact, authors: readonly Vendor[]): Slot[];
  /** For a host that can run a gate. */
  hooks?: HookProtocol;
  /** Knows its own payloads, for a tool that also runs the hooks that were set up for another. */
  sentHook?(payload: Record<string, unknown>): boolean;
  wiring: Wiring;
}

/** The gates that a host runs: at the end of a turn, and before a plan is put to the user. */
export type AgentGate = 'stop' | 'plan';

/**
 * How a host talks to a hook: JSON on stdin, and JSON back on stdout. A stop whose `cwd` names an unchanged folder is
 * let go before any adapter is loaded.
 */
export interface HookProtocol {
  /** One call for each folder, and none if no turn has ended. Undefined for what is no payload of its own. */
  read(payload: string, readFile: Machine['readFile']): HookCall[] | undefined;
  /** Each is printed on a line of its own. */
  reply(gate: AgentGate, ruling: Ruling): object[];
  /** It shows the user nothing from a hook, so the agent must pass a warning on. */
  hidesNotices?: boolean;
}

/** What a payload says, as far as it does. */
export interface HookCall {
  cwd?: string;
  session?: string;
  model?: string;
  /** The file that the host made when the session began. */
  transcript?: string;
  /** The agent is only still working because a hook sent it back. */
  sentBack?: boolean;
  plan?: string;
  planFile?: string;
}

/** What a gate has to say. With neither, the host goes on in silence. */
export interface Ruling {
  /** Sends the agent back, with this text. */
  block?: string;
  /** Shown to the user. */
  notice?: string;
}

/** One thing that `install` can add to a host. */
export type Feature = 'skill' | 'allow' | 'mcp' | AgentGate;

/** How adv-review is installed in a host. It only describes: core writes, checks and removes. */
export interface Wiring {
  /** The tool's own settings folder. */
  folder(machine: Machine): string;
  /** The file in it that shows the tool to be in use, where the folder alone does not. */
  foundBy?: string;
  /** What the user types to call the skill. */
  invocation: string;
  /** The variables that steer the tool as a reviewer. A pattern stands for those of its matches that are set. */
  variables: readonly (string | RegExp)[];
  /** What the user must still do before a hook runs. */
  hookAdvice?: string;
  /** For a host whose pushes do not reach the pre-push gate. */
  pushAdvice?: string;
  features: Partial<Record<Feature, (kit: Kit, machine: Machine) => Addition[]>>;
}

/** What there is to install. */
export interface Kit {
  /** The words that start the installed program. */
  command: readonly string[];
  /** The same, as a `sh` command. */
  program: string;
  shellWord(word: string): string;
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
  /** A gate's command for this host, the seconds that the host must allow it, and whether it is strict. */
  hook(gate: AgentGate): { words: string[]; command: string; timeout: number; strict: boolean };
}

/** One thing that `install` writes for a feature. */
export type Addition = OwnFile | Entry;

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
  /** Keys at the top, without which the tool ignores the file. They are added where they are missing. */
  requires?: Record<string, number>;
}

/** The `item` that finds a gate in a list of hooks. */
export const hookPattern = (gate: AgentGate) => `adv-review\\S* hook ${gate}\\b`;

export function slots(...reviewers: string[]): Slot[] {
  return reviewers.map((reviewer) => ({ reviewer }));
}
