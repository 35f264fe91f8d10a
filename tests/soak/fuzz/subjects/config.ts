import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fields, reviewerFields } from '@adv-review/core/config/file';
import { loadSettings } from '@adv-review/core/config/settings';
import { InputError } from '@adv-review/core/model/context';
import fc from 'fast-check';
import { holds, soupOf, staysLinear } from '../check.ts';

const PIECES = [
  ...',: .-1msh\n',
  '9999999999',
  '1e9',
  'codex',
  'api',
  'high',
  'P1',
  'plan',
  'constructor',
  '__proto__',
  'http://',
];
const home = mkdtempSync(join(tmpdir(), 'adv-fuzz-'));
mkdirSync(join(home, 'adversarial-review'));

function load(file: string | Uint8Array, env = {}) {
  writeFileSync(join(home, 'adversarial-review', 'config.json'), file);
  try {
    const { timeoutMs } = loadSettings({}, { ...env, HOME: home, XDG_CONFIG_HOME: home });
    // A longer timer would fire at once.
    assert(timeoutMs >= 0 && timeoutMs < 2 ** 31);
  } catch (error) {
    assert(error instanceof InputError, error as Error);
  }
}

const key = fc.constantFrom(
  ...Object.keys({ ...fields, ...reviewerFields }),
  'reviewers',
  'codex',
  'api',
  'plan',
  '__proto__',
);
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    soupOf(PIECES, 3),
    fc.double(),
    fc.boolean(),
    fc.array(tie('value'), { maxLength: 2 }),
    tie('object'),
  ),
  object: fc.dictionary(key, tie('value'), { maxKeys: 2 }),
}));
const names = 'HOST AUTHOR ARTIFACT WITH EFFORT TIMEOUT FAIL_ON MAX_CALLS API_MODEL API_BASE_URL PI_THINKING'.split(
  ' ',
);
const variables = fc.dictionary(
  fc.constantFrom(...names.map((name) => `ADVERSARIAL_REVIEW_${name}`)),
  soupOf(PIECES, 4),
  { maxKeys: 2 },
);

await holds('any JSON is settings, or an error that says why', object, (value) => load(JSON.stringify(value)));
await holds('so are any variables', variables, (env) => load('', env));
await holds('so are any bytes', fc.uint8Array(), (bytes) => load(bytes), 0.25);
await staysLinear('loading', PIECES, (text) =>
  [{ timeout: text }, { with: text }, { [text]: 1 }].map((value) => load(JSON.stringify(value))),
);
rmSync(home, { recursive: true });
