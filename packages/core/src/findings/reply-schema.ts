import { SEVERITIES } from '../model/result-schema.ts';

const text = { type: 'string' };
const orNull = (type: string) => ({ type: [type, 'null'] });
const oneOf = (values: readonly string[]) => ({ type: 'string', enum: values });
const listOf = (items: object) => ({ type: 'array', items });

/** Strict mode wants every property required and no others allowed. */
const record = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/**
 * The reply as a JSON Schema. It has no `$schema`, which Claude Code can refuse, and no descriptions: it is sent with
 * every call, and the prompt explains the fields.
 */
export function replySchema(withPrior: boolean): Record<string, unknown> {
  return record({
    receipts: listOf(text),
    findings: listOf(
      record({
        severity: oneOf(SEVERITIES),
        title: text,
        file: orNull('string'),
        line: orNull('integer'),
        quote: text,
        problem: text,
        impact: text,
        recommendation: text,
        confidence: oneOf(['high', 'medium', 'low']),
      }),
    ),
    ...(withPrior && {
      prior: listOf(record({ id: text, state: oneOf(['open', 'fixed', 'withdrawn']), reason: text })),
    }),
    completed: { type: 'boolean' },
    summary: text,
    revision: orNull('string'),
  });
}

/** A prover's reply. */
export const PROOFS_SCHEMA = record({
  proofs: listOf(
    record({
      id: text,
      outcome: oneOf(['reproduced', 'refuted', 'unproven']),
      run: orNull('integer'),
      fixedRun: orNull('integer'),
      file: orNull('string'),
      quote: orNull('string'),
      reason: text,
    }),
  ),
});
