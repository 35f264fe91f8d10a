import type { Env } from '@adv-review/adapters/types';

export interface Capabilities {
  columns: number;
  /** False means no escapes of any kind. */
  color: boolean;
  /** Clickable paths, through OSC 8. */
  links: boolean;
}

export interface Screen {
  isTTY?: boolean;
  columns?: number;
  rows?: number;
}

/** Whether the cursor can be moved. */
export const isInteractive = (stream: Screen, env: Env): boolean => !!stream.isTTY && env.TERM !== 'dumb';

export function capabilitiesOf(stream: Screen, env: Env): Capabilities {
  const interactive = isInteractive(stream, env);
  const forced = env.FORCE_COLOR === undefined ? undefined : !['0', 'false'].includes(env.FORCE_COLOR);
  const color = !env.NO_COLOR && (forced ?? interactive);
  const columns = stream.columns || Number.parseInt(env.COLUMNS ?? '', 10);
  // Terminals ignore a sequence that they do not know, except for the Linux console, which prints it.
  return { columns: columns > 0 ? columns : 80, color, links: color && interactive && env.TERM !== 'linux' };
}
