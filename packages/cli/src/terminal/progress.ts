import type { Env } from '@adv-review/adapters/types';
import { duration, oneLine, type Progress, progressText, reviewerName } from '@adv-review/core';
import { Chalk } from 'chalk';
import { capabilitiesOf, isInteractive, type Screen } from './capabilities.ts';
import { withTilde } from './home.ts';

interface Lane {
  who: string;
  since: number;
  doing: string;
  /** What a log has already been told. */
  told: Set<string>;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;
const HEARTBEAT_MS = 30_000;

/** The cursor is never hidden and stdin is never touched, so however we end, the terminal needs no repair. */
export async function showProgress(
  stream: Screen & { write(text: string): unknown },
  env: Env,
): Promise<{ onProgress(progress: Progress): void; stop(): void }> {
  // A log needs no layout, which is slow to load.
  const live = isInteractive(stream, env) && (await import('./layout.ts'));
  const { cyan, dim, green, red } = new Chalk({ level: capabilitiesOf(stream, env).color ? 1 : 0 });
  // Asked each time, since a window can be resized.
  const width = () => capabilitiesOf(stream, env).columns - 3;
  const lanes = new Map<string, Lane>();
  let timer: NodeJS.Timeout | undefined;
  let drawn = 0;
  let stopped = false;

  function draw(lasting = ''): void {
    if (!live) return;
    const spinner = cyan(SPINNER.charAt(Math.floor(Date.now() / FRAME_MS) % SPINNER.length));
    // A row that wrapped or scrolled off the top could not be erased.
    const shown = [...lanes.values()].slice(0, Math.max((stream.rows || 24) - 2, 1));
    const rows = shown.map((lane) => `${spinner} ${live.truncated(status(lane), width())}\n`);
    const output = (drawn ? `\r\x1b[${drawn}A\x1b[J` : '') + lasting + rows.join('');
    drawn = rows.length;
    if (output) stream.write(output);
  }

  function say(text: string, mark = dim('·')): void {
    const line = oneLine(text);
    if (live) draw(`${live.hanging(`${mark} `, live.wrap(withTilde(line, env), width())).join('\n')}\n`);
    else stream.write(`adv-review: ${line}\n`);
  }

  function heartbeat(): void {
    for (const lane of lanes.values()) say(`still waiting for ${status(lane)}`);
  }

  function onProgress(progress: Progress): void {
    if (stopped) return;
    const text = progressText(progress);
    if (progress.kind === 'started') {
      const who = inLane(progress.lane, reviewerName(progress));
      lanes.set(progress.lane, { who, since: Date.now(), doing: '', told: new Set() });
      timer ??= (live ? setInterval(draw, FRAME_MS) : setInterval(heartbeat, HEARTBEAT_MS)).unref();
      if (live) draw();
      else say(inLane(progress.lane, text));
    } else if (progress.kind === 'activity') {
      const lane = lanes.get(progress.lane);
      if (!lane) return;
      lane.doing = text;
      // A host pays for each line and cuts long output: "reading" is news once, not for every file.
      const [verb = ''] = text.split(' ');
      if (!live && !lane.told.has(verb)) say(`${lane.who}: ${text}`);
      lane.told.add(verb);
    } else if (progress.kind === 'ended') {
      lanes.delete(progress.lane);
      say(inLane(progress.lane, text), progress.outcome === 'ok' ? green('✓') : red('✗'));
    } else say(text);
  }

  function stop(): void {
    stopped = true;
    clearInterval(timer);
    lanes.clear();
    draw();
  }

  return { onProgress, stop };
}

const inLane = (lane: string, who: string): string => (lane ? `[${lane}] ${who}` : who);

function status({ who, since, doing }: Lane): string {
  const elapsed = duration(Math.floor((Date.now() - since) / 1000) * 1000).replace('.0', '');
  return oneLine([who, elapsed, doing].filter(Boolean).join(' · '));
}
