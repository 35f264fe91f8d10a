import { createRequire } from 'node:module';
import { parseResult, resultSchema } from '@adv-review/core/model/result-schema';
import { expect, test } from 'vitest';
import { finding, result, samples } from './samples.ts';

const z = createRequire(new URL('../../../../packages/core/package.json', import.meta.url))('zod/mini');

test('every kind of result parses to itself, fields from a later version included', () => {
  const later = result({ added: 1, findings: [finding({ added: 2 })] });
  for (const sample of [...Object.values(samples), later]) expect(parseResult(sample)).toEqual(sample);
});

test.each([{ format: 2 }, { status: 'fine' }, { verdict: undefined }, { findings: [{ severity: 'P1' }] }])(
  'a result with %o is refused',
  (fields) => expect(resultSchema.safeParse(result(fields)).success).toBe(false),
);

test('the published JSON Schema is up to date (rewrite it with vitest -u)', async () => {
  const schema = { title: 'The result of an adv-review run', ...z.toJSONSchema(resultSchema) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../../schemas/result.schema.json');
});
