import assert from 'node:assert/strict';
import { readClaims, readReply } from '@adv-review/core/findings/reply';
import { InputError } from '@adv-review/core/model/context';
import { failureInReply } from '@adv-review/core/reviewers/dispatch/non-answer';
import fc from 'fast-check';
import { holds, soupOf, staysLinear } from '../check.ts';

const PIECES = [
  ...'{}[]:,"\'\\ \n1a-.`',
  ...[
    '{"findings":[',
    '{"findings":[]}',
    '"findings"',
    '"severity":"P0"',
    '"title":"x"',
    '{"title":"',
    '{a:',
    '//',
    'None',
  ],
  ...[
    '"receipts":["rcpt-1a2b3c4d"]',
    '"summary":',
    '"prior":[',
    '"error":',
    '"line":',
    '"file":"',
    '```json\n',
    '```',
    '\\u00',
    '__proto__',
  ],
  ...[
    '{"findings":[{"severity":"P1","title":"t","file":"',
    '{"findings":[{"title":"t","line":"',
    '{"findings":[],"summary":',
    '"}]}',
    ']}',
  ],
];
const readHost = (text: unknown) => readClaims(text).catch((error) => assert(error instanceof InputError, error));

await holds('no text makes the readers throw', soupOf(PIECES), async (text) => {
  failureInReply(text);
  await readReply(text);
  await readHost(text);
});

const keys = fc.constantFrom(
  ...'severity title file line quote problem impact confidence id state toString'.split(' '),
);
const loose = fc.array(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), { maxLength: 3 });
await holds('findings of any shape are all read, or the reply is refused', loose, async (findings) => {
  const reply = await readReply(JSON.stringify({ summary: 'Done.', findings, prior: findings }));
  if (!('problem' in reply)) assert.equal(reply.findings.length, findings.length);
  await readHost(findings);
});

const finding = fc.record({
  severity: fc.constant('P0'),
  title: soupOf(PIECES, 4).map((text) => `Bug ${text}`),
  quote: soupOf(PIECES, 8),
});
const whole = fc.record({
  receipts: fc.constant(['rcpt-1a2b3c4d']),
  summary: soupOf(PIECES, 6),
  findings: fc.array(finding, { minLength: 1, maxLength: 3 }),
});

await holds('a whole reply keeps every finding', whole, async (value) => {
  const reply = await readReply(`Here it is:\n\`\`\`json\n${JSON.stringify(value, null, 1)}\n\`\`\``);
  assert.equal('findings' in reply ? reply.findings.length : reply.problem, value.findings.length);
});

await holds(
  'a reply that is cut off or damaged never reads as all clear',
  fc.tuple(whole, fc.nat(), fc.nat(3)),
  async ([value, place, gap]) => {
    const text = JSON.stringify(value);
    const at = place % text.length;
    const reply = await readReply(text.slice(0, at) + (gap > 0 ? text.slice(at + gap) : ''));
    if (!('problem' in reply) && reply.receipts.length > 0) assert(reply.findings.length > 0);
  },
);

await staysLinear('reading a reply', PIECES, readReply);
await staysLinear("reading a host's findings", PIECES, readHost);
