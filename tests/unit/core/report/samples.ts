import type { Attempt, Finding, Result } from '@adv-review/core/model/result';

export const finding = (fields: Partial<Finding> = {}): Finding => ({
  id: 'f-3a91',
  severity: 'P1',
  title: 'A retried refund is paid twice',
  file: 'src/billing/refund.ts',
  line: 42,
  quote: 'await gateway.refund(order.id, amount);',
  problem: '`refund()` is retried after a timeout, and the gateway may already have paid. No idempotency key is sent.',
  impact: 'A customer is refunded twice whenever the gateway is slow.',
  recommendation: 'Pass `order.refundId` as the idempotency key.',
  confidence: 'high',
  origin: 'external-only',
  reviewers: ['codex'],
  evidence: 'verified',
  state: 'new',
  ...fields,
});

export const attempt = (fields: Partial<Attempt> = {}): Attempt => ({
  reviewer: 'codex',
  vendor: 'openai',
  model: 'gpt-test',
  outcome: 'ok',
  access: 'tree',
  ms: 41_000,
  usage: { inputTokens: 18_200, cachedTokens: 6000, outputTokens: 1450, costUsd: 0.07 },
  ...fields,
});

export const result = (fields: Partial<Result> = {}): Result => ({
  format: 1,
  id: 'r-7c20d4',
  kind: 'review',
  status: 'reviewed',
  verdict: 'SHIP',
  artifact: 'code',
  target: 'refunds against origin/main',
  host: 'claude',
  author: ['anthropic'],
  independent: true,
  summary: 'Nothing blocks.',
  revision: null,
  findings: [],
  coverage: { reviewed: ['src/billing/refund.ts'], unconfirmed: [], skipped: [] },
  attempts: [attempt()],
  notes: [],
  startedAt: '2026-01-01T00:00:00.000Z',
  ms: 43_000,
  ...fields,
});

const frame = {
  start: 40,
  lines: [
    '\t\tfor (const delay of BACKOFF) {',
    '\t\t\ttry {\t// 返金を再試行する 💸',
    '\t\t\t\tawait gateway.refund(order.id, amount);',
    '\t\t\t} catch {',
  ],
};
const loggedOut = attempt({
  reviewer: 'xai',
  vendor: 'xai',
  model: '',
  outcome: 'auth',
  usage: {},
  message: '401 Unauthorized',
  fix: 'Run `grok login`.',
});
const unanswered = { verdict: null, independent: null, summary: '', attempts: [] };
const member = { vendor: 'openai', model: 'gpt-test', ms: 41_000 };
const PATCH = '--- a/refund.ts\n+++ b/refund.ts\n@@ -1 +1 @@\n-\trefund(id);\n+\trefund(id, key);\n';

/** One result for each way in which a run can end. */
export const samples = {
  clean: result(),
  blocked: result({
    verdict: 'DO_NOT_MERGE',
    summary: 'No-ship: a slow gateway makes refunds pay twice, and the failure leaves no trace in the logs.',
    focus: 'retries',
    root: '/home/me/shop',
    reportPath: '/state/r-7c20d4/report.md',
    round: { number: 2, mode: 'resumed' },
    notes: ['One credential was masked.'],
    findings: [
      finding({
        severity: 'P0',
        origin: 'cross-validated',
        reviewers: ['codex', 'host'],
        frame,
        merged: [{ id: 'h-11aa', title: 'Refund is not idempotent' }],
      }),
      finding({
        id: 'f-77b0',
        title: 'Errors are swallowed',
        line: 9999,
        quote: 'catch {}',
        evidence: 'unverified',
        problem: '例外が握りつぶされるため、返金の失敗がログに残らず、運用者は障害に気づくことができません。',
        recommendation: 'Do both:\n- log the error with the order id, so that support can find it\n- rethrow it',
      }),
      finding({
        id: 'h-20c3',
        severity: 'P2',
        title: 'No alert',
        origin: 'host-only',
        file: null,
        line: null,
        quote: '',
      }),
      finding({ id: 'f-0d15', title: 'Amounts are floats', state: 'dismissed', reason: 'They are whole cents.' }),
      finding({ id: 'f-91e2', title: 'No timeout', state: 'fixed', reason: 'A deadline was added.' }),
    ],
    nearMisses: [{ external: 'f-77b0', host: 'h-20c3' }],
    revision: PATCH,
    revisionApplies: true,
    coverage: {
      reviewed: ['src/billing/refund.ts', 'src/billing/gateway.ts'],
      unconfirmed: [],
      skipped: [{ path: 'pnpm-lock.yaml', reason: 'lockfile' }],
    },
    attempts: [loggedOut, attempt()],
  }),
  partial: result({
    status: 'partial',
    verdict: 'REVIEW_NEEDED',
    coverage: { reviewed: ['a.ts'], unconfirmed: ['src/unread.ts'], skipped: [] },
    panel: [
      { ...member, reviewer: 'codex', status: 'partial', verdict: 'REVIEW_NEEDED', findings: 0 },
      { ...member, reviewer: 'pi', model: 'kimi-test', status: 'degraded', verdict: null, findings: 0 },
    ],
  }),
  degraded: result({
    ...unanswered,
    status: 'degraded',
    attempts: [1, 2, 3].map((shard) => ({ ...loggedOut, shard, message: `401 Unauthorized (request req_${shard}f)` })),
    findings: [finding({ origin: 'local', reviewers: [], title: 'The change adds a cloud key' })],
    brief: 'Look for the expensive failures first.',
  }),
  running: result({ ...unanswered, status: 'running' }),
  sealed: result({ ...unanswered, status: 'running', findingsPath: '/tmp/a b/f.json', brief: 'Look for faults.' }),
  failed: result({ ...unanswered, status: 'failed', error: 'The worker was killed.' }),
  cancelled: result({ ...unanswered, status: 'cancelled', error: 'Stopped by the user.' }),
  critique: result({ kind: 'critique', verdict: null, answer: '{"own": "<format>"}' }),
  ask: result({
    kind: 'ask',
    verdict: null,
    target: 'Which lock?',
    answer: '## Locks\n\nUse **flock**, as [the manual](https://example.com/flock) says.\n\n```sh\nflock 9\n```',
    sources: [{ url: 'https://example.com/flock(2)', title: 'flock' }],
    patch: PATCH,
  }),
};

/** A report with `text` wherever a model, a tool or a repository has a say. */
export function saying(text: string): Result {
  const words = { title: text, quote: text, problem: text, impact: text, recommendation: text, file: text };
  return result({
    ...samples.blocked,
    target: text,
    focus: text,
    summary: text,
    revision: text,
    notes: [text],
    findings: [
      finding({ ...words, frame: { start: 41, lines: [text, text] }, merged: [{ id: 'h-1', title: text }] }),
      finding({ ...words, reviewers: [text] }),
      finding({ ...words, state: 'dismissed', reason: text }),
    ],
    coverage: { reviewed: [text], unconfirmed: [text], skipped: [{ path: text, reason: text }] },
    status: 'partial',
    attempts: [attempt({ model: text }), attempt({ outcome: 'crashed', message: text, fix: text })],
    panel: [{ ...member, reviewer: 'codex', model: text, status: 'partial', verdict: null, findings: 1 }],
  });
}
