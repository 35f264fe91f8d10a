import type { Progress } from '@adv-review/core/model/context';
import { reviewerName } from '@adv-review/core/report/facts';
import { oneLine } from '@adv-review/core/system/controls';
import { duration, plural } from '@adv-review/core/system/units';
import type { ServerContext } from '@modelcontextprotocol/server';

// Clients restart their timeout on each notification, and a model can think for minutes in silence.
const HEARTBEAT_MS = 10_000;

export function relayProgress({ mcpReq }: ServerContext): { onProgress?(progress: Progress): void; stop(): void } {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { stop() {} };
  let progress = 0;
  let message = 'Working';
  let isAnswered = false;
  const send = () => {
    // A run that is slow to start outlasts its call.
    if (isAnswered) return;
    heartbeat.refresh();
    const params = { progressToken, progress: ++progress, message };
    // The client may have gone.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  return {
    onProgress(event) {
      message = oneLine(`${'lane' in event && event.lane ? `[${event.lane}] ` : ''}${wordsFor(event)}`);
      send();
    },
    stop() {
      isAnswered = true;
      clearInterval(heartbeat);
    },
  };
}

function wordsFor(event: Progress): string {
  switch (event.kind) {
    case 'planned':
      return `${event.target}: ${plural(event.calls, 'call')}`;
    case 'started':
      return `${reviewerName(event)} started`;
    case 'activity':
      return event.doing;
    case 'ended':
      return `${event.reviewer} ${event.outcome === 'ok' ? 'answered' : `failed (${event.outcome})`} in ${duration(event.ms)}`;
    case 'note':
      return event.text;
  }
}
