import { slots } from '../common/slots.ts';
import { UNKNOWN_VENDOR, vendorOf } from '../common/vendors.ts';
import type { Host } from '../types.ts';

export const host: Host = {
  name: 'pi',
  label: 'Pi',
  markers: ['PI_CODING_AGENT', 'PI_SESSION_ID'],
  processNames: ['pi'],
  mcpClient: /^pi\b/i,
  authors: (env) => [vendorOf(`${env.PI_PROVIDER ?? ''}/${env.PI_MODEL ?? ''}`)].filter((v) => v !== UNKNOWN_VENDOR),
  order: () => slots('codex', 'claude', 'xai', 'antigravity'),
  wiring: async () => (await import('./wiring.ts')).wiring,
};
