import { slots } from '../common/slots.ts';
import type { Host } from '../types.ts';

export const host: Host = {
  name: 'antigravity',
  label: 'Antigravity',
  markers: ['ANTIGRAVITY_AGENT', 'ANTIGRAVITY_CONVERSATION_ID'],
  processNames: ['agy', 'antigravity'],
  mcpClient: /^antigravity/i,
  authors: () => ['google'],
  hidesModel: true,
  order: () => slots('codex', 'claude', 'xai', 'pi'),
  wiring: async () => (await import('./wiring.ts')).wiring,
};
