export const claim = (fields = {}) => ({
  severity: 'P1',
  title: 'The total is wrong',
  file: null,
  line: null,
  quote: '',
  problem: '',
  impact: '',
  recommendation: '',
  confidence: 'medium',
  ...fields,
});

export const finding = (id, fields = {}) => ({
  id,
  ...claim(),
  origin: 'external-only',
  reviewers: ['codex'],
  evidence: 'verified',
  state: 'new',
  ...fields,
});

export const SEEDED = { seed: 20260102, numRuns: 100 };
