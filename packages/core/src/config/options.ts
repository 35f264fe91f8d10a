import type { Artifact } from '@adv-review/adapters/types';

/** What every command takes. Each also has a variable and a config key. */
export interface SharedOptions {
  /** The agent that is asking. Detected when left out. */
  host?: string;
  /** Who wrote the work: host names, vendors, model ids, or `user`. The default is the host's vendor. */
  author?: string | string[];
  artifact?: Artifact;
  /** Replaces the chain. Entries are `reviewer[:model]`. */
  with?: string | string[];
  effort?: string;
  /** For each attempt: `90s`, `15m`, or a number of seconds. 0 is none. */
  timeout?: string | number;
}

export const GATES = ['stop', 'plan', 'pre-push'] as const;
