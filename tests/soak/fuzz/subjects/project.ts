// `.adv-review.json`, and the edits that we make to a user's JSONC.
import assert from 'node:assert/strict';
import { parseJsonc, setInJsonc } from '@adv-review/core/config/jsonc';
import { readProjectFile } from '@adv-review/core/config/project';
import { setInJson } from '@adv-review/core/workflows/install/json-edit';
import fc from 'fast-check';
import { holds, soupOf, staysLinear } from '../check.ts';
import { spoiled, unlessRefused } from '../spoil.ts';

const SAMPLE = { base: 'develop', failOn: 'P2', stance: 'adversarial', author: ['claude'], without: ['xai', 'codex'] };
const PIECES = [
  ...'{}[]:,"\'\\ \n/*a.-',
  ...['//', '/*', '*/', '\r\n', '\uFEFF', 'null', '1e9', '"__proto__":', '"a":', '{"a":'],
  ...Object.entries(SAMPLE).flatMap(([key, value]) => [`"${key}":`, JSON.stringify(value)]),
];
const read = (text: string) => readProjectFile(text, 'file');

await holds('any text is keys, or a fault that names the file', fc.oneof(soupOf(PIECES), spoiled(SAMPLE)), (text) => {
  assert.match(read(text).fault ?? 'file', /file/);
});

const rest = JSON.stringify({ ...SAMPLE, without: undefined }).slice(1);
const slip = fc.tuple(fc.nat(rest.length), fc.nat(3), soupOf([...'{}[]:,"\' \n'], 2));
await holds('a slip further down excludes nobody less', slip, ([at, cut, typed]) => {
  const { keys } = read(`{"without": ["xai"],\n${rest.slice(0, at)}${typed}${rest.slice(at + cut)}`);
  assert(keys.without?.includes('xai'));
});

const gap = soupOf([' ', '\n', '\r\n', '\t', '/* , */', '// },\n'], 2).filter((text) =>
  /^(?:[ \t\r\n]|\/\* , \*\/|\/\/ \},\n)*$/.test(text),
);
const TOKENS = ['{', '"a"', ':', '{', '"b"', ':', '1', ',', '"c"', ':', '[', '2', ']', '}', ',', '"d"', ':', '3'];
const commented = fc
  .tuple(fc.array(gap, { minLength: 20, maxLength: 20 }), fc.constantFrom('', ','))
  .map(([gaps, comma]) => [...TOKENS, comma, '}'].map((token, at) => gaps[at] + token).join(''));
const edit = fc.tuple(commented, fc.constantFrom('a.b', 'a.e', 'd', 'e'), fc.constantFrom(undefined, 'new'));
const EDITORS = { config: setInJsonc, install: (...args: [string, string[], unknown]) => setInJson(...args, '\n') };
for (const [name, set] of Object.entries(EDITORS))
  await holds(`an edit by ${name} changes one key, and leaves valid JSONC`, edit, ([text, key, value]) => {
    const wanted = { a: { b: 1, c: [2] }, d: 3 };
    const path = key.split('.');
    Object.assign(path.length > 1 ? wanted.a : wanted, { [`${path.at(-1)}`]: value });
    const plain = (given: unknown) => JSON.parse(JSON.stringify(given));
    assert.deepEqual(plain(parseJsonc(set(text, path, value), 'file')), plain(wanted));
  });

await staysLinear('reading a project file', PIECES, read);
await staysLinear('reading JSONC', PIECES, (text) => unlessRefused(() => parseJsonc(text, 'file')));
