import assert from 'node:assert/strict';
import { cleanReply, maskSecrets } from '@adv-review/core/secrets/mask';
import { maskSettings } from '@adv-review/core/secrets/settings';
import fc from 'fast-check';
import { noise, tokens } from '../../../unit/core/secrets/dummies.ts';
import { holds, soupOf, staysLinear } from '../check.ts';

const armour = (edge: string) => `-----${edge} ${['PRIVATE', 'KEY'].join(' ')}-----`;
const PLAIN = [
  ...'\n\n +-"\'=:@/.\\_a1{$}<>',
  '\r\n',
  '\\n',
  'https://',
  'user:',
  'password',
  'api_key = "',
  'Bearer ',
  ...[';', '&', '?token=', 'Server=a.io;', 'pwd=', '/hooks/', '@tcp(', ':1521/a', 'curl -u '],
  'é',
];
const ESCAPES = [
  '\x1b',
  '\x1b[',
  '\x1b]',
  '\x1b[31m',
  '\x07',
  '\x9b',
  '\x9d',
  '\x90',
  '\u202e',
  '\u2060',
  '\udb40',
  '\udc41',
];
const KEYS = [
  armour('BEGIN'),
  armour('END'),
  noise(64),
  `${noise(64, 1)}\n`,
  ...tokens().flatMap(({ value }) => [value, value.slice(0, 5)]),
];
const PIECES = [...PLAIN, ...PLAIN, ...ESCAPES, ...KEYS];

await holds('masking keeps every line', soupOf(PIECES), async (text) => {
  assert.equal((await maskSecrets(text)).text.split('\n').length, text.split('\n').length);
});

const token = fc.tuple(fc.nat(), fc.nat()).map(([seed, at]) => tokens(seed).at(at % tokens().length)?.value ?? '');
const edge = fc.constantFrom(...' \n"\'`');
await holds(
  'a token is masked whatever stands around it',
  fc.tuple(soupOf(PLAIN, 8), edge, token, edge, soupOf(PLAIN, 8)),
  async (parts) => {
    assert(!(await maskSecrets(parts.join(''))).text.includes(parts[2]));
  },
  0.5,
);

await holds(
  'an escape inside a token does not hide it',
  fc.tuple(token, fc.nat(), fc.constantFrom('\x1b[0m', '\u202e', '\0')),
  async ([value, place, control]) => {
    const at = place % value.length;
    assert(!(await cleanReply(`See ${value.slice(0, at)}${control}${value.slice(at)} here`)).includes(value));
  },
  0.25,
);

await holds('a cleaned reply holds no control character', soupOf([...PLAIN, ...ESCAPES, ...ESCAPES]), async (text) => {
  assert.doesNotMatch((await cleanReply(text)).replace(/[\n\t]/g, ' '), /[\p{Cc}\u202a-\u202e\u{e0000}-\u{e007f}]/u);
});

await staysLinear('masking', PIECES, maskSecrets);
const SETTINGS = [...PLAIN, '#', 'export ', 'KEY=', '[a]', '<<EOT\n', '\\\n', '${', '/*'];
for (const format of ['terraform', 'env', 'shell', 'ini'] as const)
  await staysLinear(`masking ${format} settings`, SETTINGS, (text) => maskSettings(text, format));
await staysLinear('cleaning', [...PLAIN, ...ESCAPES], cleanReply);
