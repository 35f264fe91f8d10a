import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reviewers } from '@adv-review/adapters';
import fc from 'fast-check';
import { CHECKOUT } from '../../../support/world/programs.ts';
import { describedMachine, someCall } from '../../../unit/adapters/described-machine.ts';
import { holds, staysLinear } from '../check.ts';

const ERROR_WORDS = [
  ...' \n{}":1a.',
  'error',
  'Error: ',
  '429',
  'status ',
  'rate limit',
  'try again in ',
  'resets ',
  'model ',
  'not found',
  'http://',
];

/** The keys and words that an adapter looks for, so that random events reach its branches. */
function vocabularyOf(name: string) {
  const folder = join(CHECKOUT, 'adapters', 'src', name.replace(/-cli$/, ''));
  const readers = readdirSync(folder).filter((file) => /^(events|chat|responses|completion)\./.test(file));
  const source = readers.map((file) => readFileSync(join(folder, file), 'utf8')).join('');
  const all = (pattern: RegExp) => fc.constantFrom(...new Set(source.match(pattern)));
  return { key: all(/\w+(?=: (?:z\.|lenient|\w+[,} ]))/g), word: all(/(?<=')[\w.-]+(?=')/g) };
}

for (const reviewer of reviewers) {
  const { key, word } = vocabularyOf(reviewer.name);
  const { fields } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      word,
      fc.constantFrom(null, true, false, 0, -1, 401, 1e308, '', '{}'),
      tie('fields'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
    fields: fc.dictionary(key, tie('value'), { maxKeys: 6 }),
  }));
  const event = fc.tuple(word, fields).map(([type, rest]) => ({ ...(rest as object), type, event: type }));
  const call = someCall({ model: { id: null, vendor: 'unknown' } });

  await holds(
    `${reviewer.name} turns any events into a well-formed ending`,
    fc.array(event, { maxLength: 6 }),
    (events) => {
      const reader = reviewer.reader(call, describedMachine());
      for (const signal of [
        ...events.map((each) => reader.event(each)),
        reader.end({ exitCode: 0, stdout: '', stderr: '' }),
      ]) {
        if (signal?.kind === 'answer') assert.equal(typeof signal.text, 'string');
        if (signal?.kind === 'failure') assert(typeof signal.message === 'string' && !Number.isNaN(signal.resetAt));
      }
    },
    0.5,
  );
  await staysLinear(`${reviewer.name}'s reading of an error`, ERROR_WORDS, (stderr) =>
    reviewer.reader(call, describedMachine()).end({ exitCode: 1, stdout: '', stderr }),
  );
}
