import { readFileSync } from 'node:fs';
import { readClaims, readReply } from '@adv-review/core/findings/reply';
import { replySchema } from '@adv-review/core/findings/reply-schema';
import { InputError } from '@adv-review/core/model/context';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claim, SEEDED } from './make.ts';

const bug = claim({ file: 'src/a.ts', line: 12, quote: 'if (a) { b("}") }', problem: 'It skips one.' });
const reply = { receipts: ['rcpt-0123abcd'], completed: true, summary: 'No ship.', revision: null, findings: [bug] };
const json = JSON.stringify(reply);
const clean = JSON.stringify({ ...reply, findings: [] });
const example = JSON.stringify({
  receipts: ['rcpt-1a2b3c4d'],
  summary: 'terse ship or no-ship',
  findings: [{ severity: 'P1', title: '', file: 'src/a.ts or null', line: 12, problem: '' }],
});
const format = ['reply', 'finding-format', 'prior-open']
  .map((name) =>
    readFileSync(new URL(`../../../../packages/core/src/review/prompts/${name}.md`, import.meta.url), 'utf8'),
  )
  .join('');
const readOne = async (fields) =>
  (await readReply(JSON.stringify({ findings: [{ title: 't', ...fields }] }))).findings[0];

describe('readReply', () => {
  it.each([
    ['alone', json],
    ['behind a BOM, with CRLF', `\uFEFF${JSON.stringify(reply, null, 2).replaceAll('\n', '\r\n')}`],
    ['in a fence', `\`\`\`json\n${json}\n\`\`\``],
    ['in prose with braces and quotes', `The "{" in f() { isn't {closed: really}.\n${json}\nSee {above}.`],
    ['between other JSON', `{"name": "app"}\n${json}\n{"error": "quoted from the code"}`],
    ['after a draft without findings', `${clean}\nOn reflection:\n${json}`],
    ['given twice', `${json}\n${json}`],
    ['after the example', `${example}\n${json}`],
    ['after the instructions', `${format}\n${json}`],
    ['after the schema', `${JSON.stringify(replySchema(true))}\n${json}`],
    ['after a sketch of the format', `I will answer as {"findings": [...]}.\n${json}`],
    ['with trailing commas and a comment', json.replace(/}]}$/, ',}, // that is all\n],}')],
    ['with bare keys and single quotes', json.replace('"summary":"No ship."', "summary: 'No ship.'")],
  ])('reads a reply %s', async (_, text) => {
    expect(await readReply(text)).toEqual({ ...reply, prior: [], prose: expect.any(String) });
  });

  it.each([
    ['nothing', ' \n'],
    ['prose', 'Looks good to me!'],
    ['an error object', '{"error": {"message": "overloaded"}}'],
    ['an error beside empty findings', '{"error": "could not read the diff", "findings": []}'],
    ['a failed status', '{"status": "error", "findings": []}'],
    ['the schema', JSON.stringify(replySchema(false))],
    ['the example', example],
    ['the instructions', format],
    ['the example without findings', '{"summary": "terse ship or no-ship", "findings": []}'],
    ['no findings field', '{"summary": "fine"}'],
    ['null findings', '{"findings": null}'],
    ['findings as an object', '{"findings": {}}'],
    ['a bare array', '[]'],
    ['a finding that is a string', '{"findings": ["bad"]}'],
    ['an empty finding beside a good one', '{"findings": [{"title": "t"}, {}]}'],
    ['findings given twice', '{"findings": [{"title": "t"}], "findings": []}'],
    ['two findings run together', '{"findings": [{"severity": "P0", "title": "a", "severity": "P3", "title": "b"}]}'],
    ['a finding after the end', `${clean}, {"severity": "P0", "title": "t"}]}`],
    ['findings under another name', '{"findings": [], "issues": [{"severity": "P0", "title": "t"}]}'],
    ['a draft, then a cut-off reply', `${clean}\n${json.slice(0, 20)}`],
    ['a draft, then the start of a reply', `${clean}\n{"rec`],
    ['a draft, then a broken reply', `${clean}\n{"findings": [oops]} Done.`],
    ['a clean reply quoted in a broken one', '{"summary": "it prints "x" and {"findings": []}'],
  ])('does not take %s for a review', async (_, text) => {
    expect(await readReply(text)).toEqual({ problem: expect.stringMatching(/\w/) });
  });

  it('keeps the findings of an earlier block that a later one leaves out', async () => {
    expect((await readReply(`${json}\n${clean}`)).findings).toEqual([bug]);
  });

  it.each([
    ['critical', 'P0'],
    ['Blocker', 'P0'],
    [0, 'P0'],
    ['HIGH', 'P1'],
    ['medium', 'P2'],
    ['[p2] high', 'P2'],
    ['low', 'P3'],
    ['medium-high', 'P1'],
    ['spicy', 'P1'],
    [null, 'P1'],
  ])('reads the severity %j as %s', async (severity, expected) => {
    expect((await readOne({ severity })).severity).toBe(expected);
  });

  it.each([
    [{ file: 'a.ts', line: '12' }, 'a.ts', 12],
    [{ file: 'a.ts', line: 'L12-L20' }, 'a.ts', 12],
    [{ file: 'a.ts', line: [12, 20] }, 'a.ts', 12],
    [{ file: 'a.ts', line: { start: 12, end: 20 } }, 'a.ts', 12],
    [{ file: 'a.ts:12:5' }, 'a.ts', 12],
    [{ path: '`C:\\x\\a.ts#L12`' }, 'C:\\x\\a.ts', 12],
    [{ File: 'a.ts', line_start: 12 }, 'a.ts', 12],
    [{ file: 'null', line: 0 }, null, null],
    [{ file: '', line: -1 }, null, null],
  ])('reads the place in %j', async (fields, file, line) => {
    expect(await readOne(fields)).toMatchObject({ file, line });
  });

  it('takes a missing title from the description', async () => {
    expect(await readOne({ title: '', description: 'It leaks.\nBadly.' })).toMatchObject({ title: 'It leaks.' });
  });

  it('keeps raw line breaks and unknown escapes in strings', async () => {
    const { findings } = await readReply('{"findings": [{"title": "t", "quote": "/\\d+/\n\tnext"}]}');
    expect(findings[0].quote).toBe('/\\d+/\n\tnext');
  });

  it('strips escapes from every string and masks credentials', async () => {
    const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'].join('_');
    const dirty = `x\u001b[2Jy ${token}`;
    const texts = Object.fromEntries(
      ['title', 'file', 'quote', 'problem', 'impact', 'recommendation'].map((key) => [key, dirty]),
    );
    const prior = [{ id: dirty, state: 'open', reason: dirty }];
    const read = JSON.stringify(
      await readReply(JSON.stringify({ summary: dirty, revision: dirty, findings: [texts], prior })),
    );
    expect(read.match(/xy /g)).toHaveLength(10);
    expect(read).not.toContain(token);
  });

  it('keeps a patch byte for byte', async () => {
    const revision = '--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n-a,]\r\n+\tb ```  \r\n \n';
    expect((await readReply(JSON.stringify({ ...reply, revision }))).revision).toBe(revision);
  });

  it('calls an earlier finding fixed only when the reviewer plainly does', async () => {
    const prior = [{ id: 'a', state: 'Fixed', reason: 'r' }, { id: 'b', state: 'not fixed' }, { state: 'fixed' }, 7];
    expect((await readReply(JSON.stringify({ ...reply, prior }))).prior).toEqual([
      { id: 'a', state: 'fixed', reason: 'r' },
      { id: 'b', state: 'open', reason: '' },
    ]);
  });

  it.each(['{', '{"a":', '{a:[', '{"a":"\\', '{ ', '{//', '{a:1}', '{a:x ', ', '])(
    'gets through a flood of %j',
    async (unit) => {
      expect(await readReply(unit.repeat(30_000))).toHaveProperty('problem');
    },
  );

  it('never throws', async () => {
    const piece = fc.oneof(
      fc.constantFrom(...'{}[]:,"\'\\\n', '{"findings":', '"title":', json),
      fc.json(),
      fc.string(),
    );
    const fields = fc.dictionary(fc.constantFrom(...Object.keys(bug), '__proto__'), fc.jsonValue());
    const shaped = fc.record({ findings: fc.array(fields), prior: fc.jsonValue(), receipts: fc.jsonValue() });
    const text = fc.oneof(
      fc.array(piece).map((pieces) => pieces.join('')),
      shaped.map((value) => JSON.stringify(value)),
    );
    await fc.assert(
      fc.asyncProperty(text, async (answer) => {
        const read = await readReply(answer);
        expect(typeof read.problem === 'string' || Array.isArray(read.findings)).toBe(true);
      }),
      SEEDED,
    );
  });

  it('reads no prefix of a reply as a reply with fewer findings', async () => {
    const tricky = fc.oneof(fc.string(), fc.constantFrom(clean, '{findings: []}', "{'findings': []}", ']}', '```'));
    const findings = fc.array(fc.record({ title: tricky.map((text) => `t${text}`), quote: tricky }), {
      minLength: 1,
      maxLength: 3,
    });
    await fc.assert(
      fc.asyncProperty(tricky, findings, fc.constantFrom(0, 1), async (summary, list, indent) => {
        const text = `Here:\n\`\`\`json\n${JSON.stringify({ summary, findings: list, revision: summary }, null, indent)}\n\`\`\``;
        const lengths = new Set();
        for (let end = 0; end <= text.length; end++)
          lengths.add((await readReply(text.slice(0, end))).findings?.length);
        expect([...lengths]).toEqual([undefined, list.length]);
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });
});

describe('readClaims', () => {
  const least = { severity: 'high', title: bug.title };
  it.each([
    [[least]],
    [{ findings: [least] }],
    [JSON.stringify([least])],
    [`\uFEFF${JSON.stringify({ findings: [least] })}\r\n`],
    [`\`\`\`json\n${JSON.stringify([least])}\n\`\`\`\n`],
  ])('needs only a severity and a title in %j', async (value) => {
    expect(await readClaims(value)).toEqual([claim()]);
  });

  it('takes an empty array for no findings', async () => {
    expect(await readClaims('[]')).toEqual([]);
  });

  it.each([
    [[least, { title: 't' }], /2.*severity/],
    [[{ severity: 'P1', title: ' ' }], /1.*title/],
    [[least, least, null], /3/],
    [{ summary: 'fine' }, /findings/],
    [undefined, /findings/],
    ['', /empty/],
    ['[{"severity": "P1", "title": "t"}, {"sev', /cut off/],
    ['[] [{"severity": "P1", "title": "t"}]', /cannot be read/],
  ])('refuses %j and says where', async (value, message) => {
    const error = await readClaims(value).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe('replySchema', () => {
  it('is strict at every level, and has `prior` only when asked', () => {
    const objects = [];
    const text = JSON.stringify(replySchema(true), (_, value) => {
      if (value?.type === 'object') objects.push(value);
      return value;
    });
    expect(objects).toHaveLength(3);
    for (const object of objects) {
      expect(object).toMatchObject({ required: Object.keys(object.properties), additionalProperties: false });
    }
    expect(text).not.toContain('$schema');
    expect(replySchema(false).required.toSorted()).toEqual(Object.keys(reply).toSorted());
    expect(objects[1].required).toEqual(Object.keys(bug));
  });
});
