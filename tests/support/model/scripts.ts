import type { Json, ModelRequest, Reply, Script, Step } from './types.ts';

export function receiptsIn(prompt: string): string[] {
  return [...new Set(prompt.match(/rcpt-[0-9a-f]{8}/g))];
}

/** The reply of a reviewer that read the whole prompt. A finding needs only what the test cares about. */
export function reviewOf(prompt: string, findings: Json[] = [], rest: Json = {}): Json {
  return {
    receipts: receiptsIn(prompt),
    summary: findings.length > 0 ? 'Do not ship yet.' : 'Ship.',
    revision: null,
    findings: findings.map((finding) => ({
      severity: 'P1',
      title: 'A fault',
      file: null,
      line: null,
      quote: '',
      problem: 'It fails on a realistic path.',
      impact: 'Users get a wrong result.',
      recommendation: 'Handle that path.',
      confidence: 'high',
      ...finding,
    })),
    ...rest,
  };
}

/** A cooperative reviewer. `rest` overrides the other fields of the answer, such as `summary` or `prior`. */
export function reviewer(findings: Json[] = [], rest: Json = {}): (request: ModelRequest) => Step {
  return (request) => ({ answer: reviewOf(request.prompt, findings, rest) });
}

/** One script for each call in turn; the last answers all further calls. */
export function inTurn(...scripts: [Script, ...Script[]]): (request: ModelRequest) => Reply | Promise<Reply> {
  let calls = 0;
  return (request) => {
    const script = scripts[Math.min(calls++, scripts.length - 1)] as Script;
    return typeof script === 'function' ? script(request) : script;
  };
}
