import { slots } from '../common/slots.ts';
import type { Host } from '../types.ts';

export const host: Host = {
  name: 'antigravity',
  label: 'Antigravity',
  markers: ['ANTIGRAVITY_AGENT', 'ANTIGRAVITY_CONVERSATION_ID'],
  processNames: ['agy', 'antigravity'],
  mcpClient: /^antigravity/i,
  // It serves several vendors but names none to its children; Gemini is its default.
  authors: () => ['google'],
  order: () => slots('codex', 'claude', 'xai', 'pi'),
  wiring: async () => (await import('./wiring.ts')).wiring,
};
