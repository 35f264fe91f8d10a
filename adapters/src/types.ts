export type Env = Readonly<Record<string, string | undefined>>;
export const ARTIFACTS = ['plan', 'code', 'prompt'] as const;
export type Artifact = (typeof ARTIFACTS)[number];
/** Who made a model, in lower case: `anthropic`, `openai`, `xai`, ... or `unknown`. */
export type Vendor = string;
export type Search = 'web' | 'x' | 'both';

/** One place in a chain. `vendor` narrows a reviewer that serves several. */
export interface Slot {
  reviewer: string;
  vendor?: Vendor;
}

/** A tool in the role of the reviewer. Nothing here spawns or writes: effects go through `Machine`. */
export interface Reviewer {
  name: string;
  aliases: readonly string[];
  label: string;
  /** The executable to look for on PATH, or null for a reviewer that is reached over HTTP. */
  command: string | null;
  /** With this, the runner looks behind a command that is a wrapper, and tells the adapter in `Machine.wrapper`. */
  program?: Program;
  /** Stays out of every chain until the user names it, or a model for it. */
  optIn?: boolean;
  /** One login to it can reach several vendors' models. */
  hasManyVendors?: boolean;
  /** The settings that an `ADVERSARIAL_REVIEW_<NAME>` variable can give, each with its NAME. */
  variables: { [Key in keyof ReviewerSettings]?: string };
  /** `update` is the tool's own way, which also serves an install that `install` did not make. */
  fixes: { install: string; login: string; update?: string };
  /** The first version that is known to take what a review gives it. */
  oldestVersion?: string;
  /** The largest prompt that reaches the model whole. */
  maxPromptBytes: number;
  /** `useTools`: it takes `Call.repository`, with all of its own tools off. */
  can: { useTools: boolean; resume: boolean; search: readonly Search[] };

  /** What to try when the user named no model, best first. Empty when the tool is not set up. On the hot path. */
  defaultModels(machine: Machine): Promise<Model[]>;
  /** The model that the user means by `id`. */
  namedModel(id: string, machine: Machine): Promise<Model>;
  /** Everything on offer, for `models` and `doctor`. */
  catalogue(machine: Machine): Promise<Model[]>;
  /** Advice only: a gateway can work while this says no. */
  login(machine: Machine): Promise<Login>;
  /** Whose bill a call goes on, told from files and variables alone. */
  billing(model: Model, machine: Machine): Bill;
  /** Whether a subscription's login is stored, told without a probe. Left out where that cannot be told. */
  hasLogin?(machine: Machine): boolean;
  /** The flags and settings of `invoke` that the installed version no longer accepts. Makes no model call. */
  rejectedFlags(machine: Machine): Promise<string[]>;

  /** A failure here means that the call cannot be made safely, or at all. */
  invoke(call: Call, machine: Machine): Promise<Invocation | Failure>;
  reader(call: Call, machine: Machine): Reader;
}

/** How to know the vendor's own program behind a wrapper, and what to make of the wrapper's options. */
export interface Program {
  /** Its name on npm. */
  package: string;
  /** With these, it starts as for a review and waits for a prompt on stdin. */
  waitingArgs: readonly string[];
  /** What it needs besides, for its options to be seen from outside. */
  waitingEnv?: Env;
  /** Those that the adapter takes over from `Machine.wrapper`. The runner takes over `--model` and `-m`, unless they are listed. */
  keptFlags: readonly string[];
  /** Those that have no say in where a call goes. With one that is neither kept nor dropped, no call is made. */
  droppedFlags: RegExp;
}

export interface Flag {
  /** With its dashes. */
  name: string;
  value?: string;
}

/** What the user's command adds when it starts the tool. */
export interface Wrapper {
  /** The kept ones, in order. */
  flags: readonly Flag[];
  /** The names of those that it sets or removes. `Machine.env` has their values. */
  variables: readonly string[];
  /** What a relative path in a flag starts from. */
  folder: string;
}

export interface ReviewerSettings {
  models?: string[];
  effort?: string;
  command?: string;
  /** Which to use when the tool has both a login and a pay-per-token key. The default is the login. */
  billing?: 'login' | 'key';
  baseUrl?: string;
  keyVariable?: string;
  protocol?: 'chat' | 'responses';
  /** The vendor of a model whose id does not tell. */
  vendor?: Vendor;
}

export interface Machine {
  /** The caller's whole environment. A child gets only the base variables and what the adapter picks from here. */
  env: Env;
  home: string;
  platform: NodeJS.Platform;
  /** Where the executable was found, with links resolved. */
  executable: string | null;
  wrapper?: Wrapper;
  settings: ReviewerSettings;
  /** Undefined when the file is missing or unreadable. */
  readFile(path: string): string | undefined;
  /** Empty when the folder is missing or unreadable. */
  listFolder(path: string): string[];
  /** Where the user's own tool would find project settings. These are looked at, and never obeyed. */
  projectFolders: readonly string[];
  /** Whether a path under one of `projectFolders` came with the repository. May start git, so ask it last. */
  isTracked(path: string): Promise<boolean>;
  /** Runs the tool in an empty folder, with a short deadline. Never throws. */
  probe(args: readonly string[], options?: ProbeOptions): Promise<Exit>;
}

export interface ProbeOptions {
  env?: Env;
  input?: string;
  /** For a tool that gives up when stdin closes: that waits for its first line. Output without this is a failure. */
  reply?: RegExp;
  /** Written first, by name, into the folder that it runs in. */
  files?: Record<string, string>;
  /** Keeps a successful output until the binary or this key changes. Put in it whatever else the output rests on. */
  cacheKey?: string;
}

export interface Exit {
  /** Null when a signal ended it, or it never started. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** Those of an HTTP error, in lower case. */
  headers?: Record<string, string | string[] | undefined>;
}

export interface Model {
  /** Null leaves the choice to the tool. */
  id: string | null;
  vendor: Vendor;
  /** The efforts that it takes, where the tool says. */
  efforts?: readonly string[];
  /** The same vendor's model to ask if the account is refused this one. */
  secondChoice?: string;
}

export interface Bill {
  /** A subscription, a pay-per-token key, or something that cannot be told. */
  kind: 'plan' | 'key' | 'other';
  /** In a few words. */
  text: string;
  /** Set for a key that merely sits in the environment. */
  ambient?: boolean;
}

export interface Login {
  state: 'ok' | 'logged-out' | 'unknown';
  detail: string;
}

/** Our tools, which are all that a reviewer sees of a repository. The runner confines, masks and counts them. */
export interface Repository {
  tools: readonly RepositoryTool[];
  /** Starts their MCP server, on stdio. */
  server: { command: string; args: string[] };
  /** Where that server's messages go, for code of ours that runs inside the tool. Empty over HTTP. */
  socket: string;
}

export interface RepositoryTool {
  name: string;
  description: string;
  /** The JSON Schema of its input. */
  parameters: Record<string, unknown>;
}

export interface Call {
  /** A few lines that stand in for the tool's own system prompt. */
  system: string;
  /** Begins with our fixed text. The adapter keeps the tool from expanding anything in the rest. */
  prompt: string;
  model: Model;
  /** As the user asked for it; the adapter clamps it to what the model takes. */
  effort: string;
  /** A strict JSON Schema for the answer, without `$schema`. */
  schema?: Record<string, unknown>;
  /** Null gives the reviewer the material alone. */
  repository: Repository | null;
  /** Only ever with a null `repository`. */
  search?: Search;
  /** Keeps the conversation. `folder` is private and outlives the call; `resume` is an earlier `Answer.conversationId`. */
  conversation?: { folder: string; resume?: string };
  /** A private folder for `Invocation.files`, removed after the call. */
  scratch: string;
  /** An empty folder to run in. */
  emptyFolder: string;
  /** 0 is none. The runner enforces it. */
  timeoutMs: number;
}

export type Invocation = ProcessInvocation | HttpInvocation;

export interface ProcessInvocation {
  kind: 'process';
  args: string[];
  /** Added to the base environment. */
  env: Env;
  cwd: string;
  stdin?: string;
  /** Written first, by path: within `Call.scratch` if relative, or else within one of the call's other folders. */
  files?: Record<string, string>;
}

/** A streamed request to an OpenAI-compatible endpoint. Each event goes to `Reader.event`, parsed if it is JSON. */
export interface HttpInvocation {
  kind: 'http';
  baseUrl: string;
  apiKey: string | undefined;
  headers: Record<string, string>;
  /** Goes after the base URL's path, and before its query. */
  path: '/chat/completions' | '/responses';
  body: Record<string, unknown>;
  /** A plainer request, if this reply (an error's body, or a stream's first event) rejects something optional. */
  afterRejection(status: number, reply: string): HttpInvocation | undefined;
  /** The next request of the same call. `isLast` leaves the model no choice but to answer. */
  continuedWith(messages: readonly object[], isLast: boolean): HttpInvocation;
}

/** Follows one call. It holds state, and never throws on what the tool sends. */
export interface Reader {
  /** One JSON line of stdout, not yet validated. Over HTTP, undefined follows the last event of a stream. */
  event(event: unknown): Signal | undefined;
  /** One line of stderr, for a tool whose log tells what its events leave out. It comes before any later event. */
  log?(line: string): void;
  /**
   * The tool ended before any signal was an `Ending`. `stdout` holds only the lines that were not JSON.
   * Over HTTP, `exitCode` is 0 for a stream that ended, the status of an error (`stderr` is its body),
   * or null for a broken connection.
   */
  end(exit: Exit): Ending;
}

export type Signal =
  /** `working` when the model is really producing something; `step` for a search, which a retry would not undo. */
  | { kind: 'activity'; doing: string; working: boolean; step?: boolean }
  /** The tool has settled which tools its model gets. If it has not asked for ours by now, the call is `no-tools`. */
  | { kind: 'ready' }
  | FunctionCalls
  /** The tool has met a fault and is retrying by itself. `brief` when it does so in a moment, and that may well work. */
  | { kind: 'trouble'; failure: Failure; brief?: boolean }
  | Ending;

/** Over HTTP, a reply that asks for our tools. The runner calls them, and the same reader follows the next request. */
export interface FunctionCalls {
  kind: 'calls';
  calls: { name: string; input: unknown }[];
  /** The reply and a result for each call, as `HttpInvocation.continuedWith` takes them. */
  messagesWith(results: readonly string[]): object[];
}

/** The runner stops the tool on either, after letting one that answered save its conversation. */
export type Ending = Answer | Failure;

export interface Answer {
  kind: 'answer';
  /** The last message of a completed turn. A native structured answer comes as its JSON. */
  text: string;
  /** The model that answered, as the tool reports it. */
  model?: string;
  usage?: Usage;
  conversationId?: string;
  sources?: Source[];
}

export interface Failure {
  kind: 'failure';
  outcome: FailureKind;
  /** The tool's own words. */
  message: string;
  /** Only where the usual fix for this outcome would be wrong. */
  fix?: string;
  /** When the provider lifts its limit, in epoch milliseconds. */
  resetAt?: number;
  /** The conversation that `conversation.resume` names is gone. */
  lostConversation?: boolean;
  /** Found before anything was started, which costs so little that it earns no cool-down. */
  beforeCall?: boolean;
  /** The prompt is more than the model or the account takes at once, so a smaller one may pass. */
  tooLarge?: boolean;
  /** What the requests before the failing one took. */
  usage?: Usage;
}

export const FAILURE_KINDS = [
  'missing',
  'auth',
  'quota',
  'rate-limit',
  'unavailable',
  'model',
  'refused',
  'timeout',
  'empty',
  'invalid',
  'unread',
  'same-vendor',
  'no-tools',
  'unsafe',
  'sandbox',
  'crashed',
] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

export interface Usage {
  /** Cached tokens included. */
  inputTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

export interface Source {
  url: string;
  title?: string;
}
