import type { Env } from '@adv-review/adapters/types';
import type { Progress } from '@adv-review/core/model/context';
import { reviewerName } from '@adv-review/core/report/facts';
import { oneLine } from '@adv-review/core/system/controls';
import { duration, plural, roundedCount } from '@adv-review/core/system/units';
import { capabilitiesOf, isInteractive, type Screen } from './capabilities.ts';
import { hanging, truncated, wrap } from './layout.ts';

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
const SGR = { dim: 2, red: 31, green: 32, cyan: 36 };

/** The cursor is never hidden and stdin is never touched, so however we end, the terminal needs no repair. */
export function showProgress(
  stream: Screen & { write(text: string): unknown },
  env: Env,
): { onProgress(progress: Progress): void; stop(): void } {
  const live = isInteractive(stream, env);
  const { color } = capabilitiesOf(stream, env);
  const paint = (style: keyof typeof SGR, text: string) => (color ? `\x1b[${SGR[style]}m${text}\x1b[0m` : text);
  // Asked each time, since a window can be resized.
  const width = () => capabilitiesOf(stream, env).columns - 3;
  const lanes = new Map<string, Lane>();
  let timer: NodeJS.Timeout | undefined;
  let drawn = 0;
  let stopped = false;

  function draw(lasting = ''): void {
    const spinner = paint('cyan', SPINNER.charAt(Math.floor(Date.now() / FRAME_MS) % SPINNER.length));
    // A row that wrapped or scrolled off the top could not be erased.
    const shown = [...lanes.values()].slice(0, Math.max((stream.rows || 24) - 2, 1));
    const rows = shown.map((lane) => `${spinner} ${truncated(status(lane), width())}\n`);
    const output = (drawn ? `\r\x1b[${drawn}A\x1b[J` : '') + lasting + rows.join('');
    drawn = rows.length;
    if (output) stream.write(output);
  }

  function say(text: string, mark = paint('dim', '·')): void {
    const line = oneLine(text);
    if (live) draw(`${hanging(`${mark} `, wrap(line, width())).join('\n')}\n`);
    else stream.write(`adv-review: ${line}\n`);
  }

  function heartbeat(): void {
    for (const lane of lanes.values()) say(`still waiting for ${status(lane)}`);
  }

  function onProgress(progress: Progress): void {
    if (stopped) return;
    switch (progress.kind) {
      case 'planned':
        say(`${progress.target}: ${plural(progress.calls, 'call')}, about ${roundedCount(progress.tokens)} tokens`);
        break;
      case 'note':
        say(progress.text);
        break;
      case 'started': {
        const who = inLane(progress.lane, reviewerName(progress));
        lanes.set(progress.lane, { who, since: Date.now(), doing: '', told: new Set() });
        timer ??= (live ? setInterval(draw, FRAME_MS) : setInterval(heartbeat, HEARTBEAT_MS)).unref();
        if (live) draw();
        else say(`${who} started`);
        break;
      }
      case 'activity': {
        const lane = lanes.get(progress.lane);
        if (!lane) break;
        lane.doing = progress.doing;
        // A host pays for each line and cuts long output: "reading" is news once, not for every file.
        const [verb = ''] = progress.doing.split(' ');
        if (!live && !lane.told.has(verb)) say(`${lane.who}: ${progress.doing}`);
        lane.told.add(verb);
        break;
      }
      case 'ended': {
        const { lane, reviewer, outcome, message, ms } = progress;
        const who = inLane(lane, reviewer);
        lanes.delete(lane);
        if (outcome === 'ok') say(`${who} answered in ${duration(ms)}`, paint('green', '✓'));
        else say(`${who} failed after ${duration(ms)} (${outcome})${message ? `: ${message}` : ''}`, paint('red', '✗'));
      }
    }
  }

  function stop(): void {
    stopped = true;
    clearInterval(timer);
    lanes.clear();
    if (live) draw();
  }

  return { onProgress, stop };
}

const inLane = (lane: string, who: string): string => (lane ? `[${lane}] ${who}` : who);

function status({ who, since, doing }: Lane): string {
  const elapsed = duration(Math.floor((Date.now() - since) / 1000) * 1000).replace('.0', '');
  return oneLine([who, elapsed, doing].filter(Boolean).join(' · '));
}
