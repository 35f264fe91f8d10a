import { widthOf } from '@adv-review/cli/terminal/layout';
import { showProgress } from '@adv-review/cli/terminal/progress';
import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.useRealTimers());

async function display(screen = {}) {
  const writes = [];
  const progress = await showProgress({ ...screen, write: (text) => writes.push(text) }, { NO_COLOR: '1' });
  /** The lines that are left once each "go up and erase" has been carried out. */
  const visible = () => {
    const lines = [];
    for (const [index, part] of writes.join('').split('\r\x1b[').entries()) {
      const [erase = '', up = 0] = index ? /^(\d+)A.\[J/.exec(part) : [];
      lines.length -= Number(up);
      lines.push(...part.slice(erase.length).split('\n').slice(0, -1));
    }
    return lines;
  };
  return { ...progress, visible, writes };
}

const started = (lane, reviewer) => ({ kind: 'started', lane, reviewer, model: 'm1' });
const failed = { kind: 'ended', lane: 'a', reviewer: 'xai', outcome: 'auth', message: 'log\nin\x1b[2J', ms: 900 };

test('piped, each change is one plain line, and a repeated activity is none', async () => {
  const { onProgress, stop, writes } = await display();
  onProgress({ kind: 'planned', target: 'plan.md', calls: 2, tokens: 12_300 });
  onProgress(started('a', 'xai'));
  for (const doing of ['thinking', 'reading a.ts', 'thinking', 'reading b.ts']) {
    onProgress({ kind: 'activity', lane: 'a', doing });
  }
  onProgress(failed);
  stop();
  onProgress({ kind: 'note', text: 'too late' });
  const lines = [/plan\.md.*2 model calls.*12\.3k/, /xai.*m1/, /thinking/, /reading a/, /auth.*log in\n$/];
  expect(writes).toEqual(lines.map((line) => expect.stringMatching(line)));
});

test('piped, a heartbeat comes each 30 seconds while a reviewer works', async () => {
  vi.useFakeTimers();
  const { onProgress, stop, writes } = await display();
  onProgress(started('', 'codex'));
  vi.advanceTimersByTime(61_000);
  expect(writes.slice(1)).toEqual([expect.stringMatching(/codex.*30s/), expect.stringMatching(/codex.*1m 0s/)]);
  stop();
  expect(vi.getTimerCount()).toBe(0);
});

test('on a terminal each lane has one live row that fits, and only the failure stays', async () => {
  vi.useFakeTimers();
  const { onProgress, stop, visible } = await display({ isTTY: true, columns: 40 });
  onProgress(started('a', 'xai'));
  onProgress(started('b', 'codex'));
  onProgress({ kind: 'activity', lane: 'b', doing: `reading ${'漢字/'.repeat(30)}` });
  vi.advanceTimersByTime(12_000);
  expect(visible()).toEqual([expect.stringMatching(/xai.*12s/), expect.stringMatching(/codex.*12s.*reading/)]);
  expect(widthOf(visible()[1])).toBeLessThan(40);
  onProgress(failed);
  stop();
  expect(visible()).toEqual([expect.stringMatching(/xai.*auth/), expect.stringMatching(/in$/)]);
});

test('a display that is never stopped does not hold the process', async () => {
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
  const before = timers();
  const { onProgress, stop } = await display({ isTTY: true });
  onProgress(started('', 'codex'));
  expect(timers()).toBe(before);
  stop();
});
