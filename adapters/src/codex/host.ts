import { slots } from '../common/slots.ts';
import type { Host } from '../types.ts';

export const host: Host = {
  name: 'codex',
  label: 'Codex',
  markers: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID', 'CODEX_CI', 'CODEX_SANDBOX', 'CODEX_SANDBOX_NETWORK_DISABLED'],
  processNames: ['codex', 'codex-linux-sandbox'],
  mcpClient: /^codex/i,
  sandbox: {
    hint: 'CODEX_SANDBOX_NETWORK_DISABLED',
    fix: 'Run the same command again with sandbox_permissions "require_escalated", so that the user can approve it. To approve reviews once and for all, the user can run: adv-review install codex --allow',
  },
  authors: () => ['openai'],
  order: (_artifact, authors) =>
    authors.includes('xai')
      ? slots('codex', 'claude', 'pi', 'antigravity')
      : [{ reviewer: 'pi', vendor: 'xai' }, ...slots('claude', 'xai', 'pi', 'antigravity')],
  wiring: async () => (await import('./wiring.ts')).wiring,
};
