import { slots } from '../common/slots.ts';
import type { Host } from '../types.ts';

export const host: Host = {
  name: 'grok',
  label: 'Grok',
  markers: ['GROK_AGENT', 'GROK_SESSION_ID'],
  processNames: ['grok', 'grok-native'],
  mcpClient: /^grok/i,
  sandbox: {
    hint: '__GROK_INSIDE_BWRAP',
    fix: 'Ask the user to run this command in a terminal, or to start Grok with a sandbox profile that allows the network.',
  },
  authors: () => ['xai'],
  order: () => slots('codex', 'claude', 'pi', 'antigravity'),
  wiring: async () => (await import('./wiring.ts')).wiring,
};
