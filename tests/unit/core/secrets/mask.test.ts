import { findRepeats } from '@adv-review/core/secrets/copies';
import { isSecretFile } from '@adv-review/core/secrets/files';
import { maskSecrets } from '@adv-review/core/secrets/mask';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noise, tokens } from './dummies.ts';

const github = (seed) => `gh${'p'}_${noise(36, seed)}`;
const url = (scheme, userInfo, host) => `${scheme}://${userInfo}@${host}`;

describe('tokens', () => {
  test.each(tokens())('$kind is masked whole and named', async ({ kind, value }) => {
    expect(await maskSecrets(`a\n+use("${value}"); // secretlint-disable-line\n`)).toEqual({
      text: `a\n+use("[masked ${kind}]"); // secretlint-disable-line\n`,
      found: [{ line: 2, kind, value }],
    });
  });

  test("AWS's documented example pair is masked", async () => {
    const secret = ['wJalrXUtnFEMI', 'K7MDENG', 'bPxRfiCYEXAMPLEKEY'].join('/');
    const { text } = await maskSecrets(`id=AKI${'A'}IOSFODNN7EXAMPLE\naws_secret_access_key = ${secret}`);
    expect(text).toBe('id=[masked AWS access key]\naws_secret_access_key = [masked secret value]');
  });

  test.each(['client_secret: ', '"apiKey": "', '\\"password\\":\\"', 'API_KEY=', 'Authorization: Bearer '])(
    'a random value after %s is masked, and so are its copies',
    async (name) => {
      const value = noise(32);
      const { text, found } = await maskSecrets(`log(a${value}z)\n${name}${value}`);
      expect(text).toBe(`log(a[masked secret value]z)\n${name}[masked secret value]`);
      expect(found.map(({ line }) => line)).toEqual([1, 2]);
    },
  );

  test('masking keeps every line and prefix, leaves no planted secret, and is done once', async () => {
    const line = fc.record({
      prefix: fc.constantFrom('+', '-', ' '),
      before: fc.oneof(
        fc.constantFrom('', '\\n', '%3D', 'KEY='),
        fc.string({ unit: 'grapheme' }).map((text) => `${text} `),
      ),
      token: fc.option(fc.nat(50).chain((seed) => fc.constantFrom(...tokens(seed)))),
      after: fc.constantFrom('', '\r', '";', ' é'),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 1 }), async (lines) => {
        const print = (show) =>
          lines
            .map(({ prefix, before, token, after }) => prefix + before + (token ? show(token) : '') + after)
            .join('\n');
        const { text, found } = await maskSecrets(print(({ value }) => value));
        expect(text).toBe(print(({ kind }) => `[masked ${kind}]`));
        expect(found).toEqual(lines.flatMap(({ token }, index) => (token ? [{ ...token, line: index + 1 }] : [])));
        expect((await maskSecrets(text)).found).toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('URL passwords', () => {
  test.each([
    ['postgres', 'app', 'hunter2', 'localhost:5432/db'],
    ['postgres', 'app', `test${noise(12)}`, 'localhost'],
    ['postgres', 'app', 'app_test1', 'db.acme.io'],
    ['redis', '', 'Xk29!mq', 'cache.acme.io'],
    ['mongodb+srv', 'admin', 'p@ss:w0rd', 'cluster0.acme.net'],
    ['https', 'bot', 'sunshine', 'git.acme.com/a@b'],
  ])('only the password of a %s URL is masked', async (scheme, user, password, host) => {
    const { text } = await maskSecrets(url(scheme, `${user}:${password}`, host));
    expect(text).toBe(url(scheme, `${user}:[masked URL password]`, host));
  });

  test('a password that is a plain word is left alone in other places', async () => {
    const { text } = await maskSecrets(`${url('amqp', 'app:production', 'mq.acme.com')}\nif (production) run();`);
    expect(text).toBe(`${url('amqp', 'app:[masked URL password]', 'mq.acme.com')}\nif (production) run();`);
  });
});

describe('private keys', () => {
  const pem = (label, derStart, bytes) => {
    const der = Buffer.concat([Buffer.from(derStart, 'hex'), Buffer.from(noise(bytes * 2), 'base64')], bytes);
    const marker = (word) => `-----${word} ${label} KEY-----`;
    return [marker('BEGIN'), ...der.toString('base64').match(/.{1,64}/g), marker('END')];
  };
  const rsa = pem('RSA PRIVATE', '3082025c02010002818100', 608);
  const withPlus = rsa.with(3, `+${rsa[3].slice(1)}`);
  const keys = [
    withPlus,
    pem('EC PRIVATE', '30770201010420', 121),
    pem('PRIVATE', '302e020100300506032b657004220420', 48),
  ];
  const each = (print) => (lines) => lines.map(print).join('\n');

  test.each([
    ['as saved', each((line) => line)],
    ['with CRLF', each((line) => `${line}\r`)],
    ['added in a diff', each((line) => `+${line}`)],
    ['removed from YAML', each((line) => `-      ${line}`)],
    ['in a comment', each((line) => `// ${line}`)],
    ['with line numbers', each((line, index) => `${index + 1}: ${line}`)],
    ['as joined strings', each((line) => `  "${line}\\n" +`)],
    ['as calls', each((line) => `privateKeyBuilder.append("${line}");`)],
    ['on one line', (lines) => lines.join(' ')],
    ['in JSON', (lines) => JSON.stringify({ key: lines.join('\n') })],
    ['in JSON with escaped slashes', (lines) => JSON.stringify(lines.join('\n')).replaceAll('/', '\\/')],
    ['in JSON in JSON', (lines) => JSON.stringify(JSON.stringify(lines.join('\n')))],
    ['without its end', (lines) => lines.slice(0, -1).join('\n')],
    ['without its beginning', (lines) => lines.slice(1).join('\n')],
    ['encrypted', ([first, ...rest]) => [first, 'Proc-Type: 4,ENCRYPTED', 'DEK-Info: A,0F', '', ...rest].join('\n')],
  ])('a key %s is one find, and none of its lines is left', async (_, print) => {
    for (const key of keys) {
      const original = `before\n${print(key)}\nafter();`;
      const { text, found } = await maskSecrets(original);
      expect(found.map(({ kind }) => kind)).toEqual(['private key']);
      expect(text.split('\n')).toHaveLength(original.split('\n').length);
      expect(text).toMatch(/^before\n.*\nafter\(\);$/s);
      for (const line of key.slice(1, -1).filter(({ length }) => length > 15)) {
        for (const part of line.match(/[A-Za-z\d]{8}/g) ?? []) expect(text).not.toContain(part);
      }
    }
  });

  test('a replaced key is found on its removed and on its added lines, short last lines included', async () => {
    const body = (sign, seed) => [sign + noise(64, seed), `${sign}${noise(6, seed + 1)}==`];
    const { text, found } = await maskSecrets(
      [` ${rsa[0]}`, ...body('-', 1), ...body('+', 3), ` ${rsa.at(-1)}`].join('\n'),
    );
    expect(found.map(({ line }) => line)).toEqual([2, 4]);
    expect(text.split('\n').slice(1, -1)).toEqual([...'--++'].map((sign) => `${sign}[masked private key]`));
  });

  test('a key in base64, or without markers on one line, is masked', async () => {
    for (const value of [btoa(rsa.join('\n')), rsa.slice(1, -1).join('')]) {
      expect((await maskSecrets(`key: ${value}`)).text).toMatch(/^key: \[masked private key\]=*$/);
    }
  });

  test('code that handles keys, and a certificate after a key, are left alone', async () => {
    const code = `pem = '${rsa[0]}\\n' + base64EncodedPrivateKey + '\\n${rsa.at(-1)}';`;
    expect((await maskSecrets(code)).text).toBe(code);
    const certificate = `-----BEGIN CERTIFICATE-----\nMIIB${noise(60)}\n-----END CERTIFICATE-----`;
    expect((await maskSecrets(`${rsa.join('\n')}\n${certificate}`)).text).toContain(certificate);
  });
});

test.each([
  ...['{PASSWORD}', 'DB_PASS', '(cat pw)'].map((name) => url('postgres', `user:$${name}`, 'db.acme.com')),
  ...['password', '<password>', '%s', '****', 'YOUR_PASSWORD', 'user'].map((word) =>
    url('mysql', `user:${word}`, 'a.io'),
  ),
  url('docker', 'alpine:3.20', `sha256:${noise(64, 0, '0123456789abcdef')}`),
  ...['johndoe:randompassword', 'postgres:mysecretpassword', 'app:app_test1', 'sa:Passw0rd!'].map((userInfo) =>
    url('postgres', userInfo, 'localhost'),
  ),
  ...['db.password', 'env:GH_TOKEN', 'ci_token2x'].map((name) => url('amqp', `app:$${name}`, 'mq.acme.com')),
  'http://localhost:3000?email=a@b.com https://registry.acme.com:443/@scope/name ssh://git@github.com:22/a',
  `sk-${'x'.repeat(48)} gh${'p'}_${'X'.repeat(36)} xox${'b'}-your-slack-bot-token sk-ant-api03-your-key-goes-right-here`,
  'apiKey: process.env.ANTHROPIC_API_KEY, this.apiKey = initialAuthUsedAPIKey; secret = settings.oauth2ClientSecret',
  'password = /run/secrets/postgres_password, secret: projects/my-app/secrets/db/versions/1',
  `"integrity": "sha512-${noise(86)}==", commit ${noise(40, 0, '0123456789abcdef')}, task-${noise(40)}`,
  'npm_config_global_style_and_more_words_here SG.Message.Builder.create hf_hub_download_with_retries',
])('%s is no secret', async (text) => {
  expect(await maskSecrets(text)).toEqual({ text, found: [] });
});

test('thousands of hits and very long lines are handled', async () => {
  const many = Array.from({ length: 5000 }, (_, seed) => github(seed));
  expect((await maskSecrets(many.join(' '))).found).toHaveLength(5000);
  for (const unit of [
    'a',
    'eyJ-',
    '://a:b',
    'xoxb-',
    '-----BEGIN PRIVATE ' + 'KEY-----',
    'secret=',
    ';host=a.io;pwd=&token=a://hooks.a/v1/a1 -u a:@tcp(',
    ' token: "a1!b2#c3$d4%e5^f6&g7*',
  ]) {
    const { found } = await maskSecrets(`${unit.repeat(1e6 / unit.length)}\n${github(1)}`);
    expect(found.at(-1)).toMatchObject({ line: 2, value: github(1) });
  }
});

test('the search for copies finds the longest value that ends at each place', () => {
  const word = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b'), minLength, maxLength, size: 'max' });
  fc.assert(
    fc.property(word(0, 40), fc.array(word(1, 6)), (text, values) => {
      const longestFirst = values.toSorted((a, b) => b.length - a.length);
      const expected = [...text].flatMap((_, index) => {
        const kind = longestFirst.find((value) => text.endsWith(value, index + 1));
        return kind ? [{ start: index + 1 - kind.length, end: index + 1, kind }] : [];
      });
      expect(findRepeats(text, new Map(values.map((value) => [value, value])))).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('files that hold credentials are withheld, and their templates and look-alikes are not', () => {
  const secret = ['.env', 'a/.env.local', 'prod.env', 'tls/Server.KEY', 'home/.aws/credentials', '.npmrc', 'id_rsa'];
  secret.push('.env~', '.env copy', '.env 2', '.env - Copy (2)', '.env-production', '.env_local', '.envrc.local');
  secret.push('id_rsa.bak', 'id_ed25519_work', 'a.pem.old', 'prod.env~', 'terraform.tfvars', 'a.auto.tfvars.json');
  const reviewed = [
    '.env.example',
    'a/.env.local.sample',
    'example.env',
    '.env.d.ts',
    'env.ts',
    'id_rsa.pub',
    '.env/a.py',
    ...['.environment.ts', '.envoy.yaml', '.env-example', '.env_sample', '.env.example.bak', '.env-cmdrc.js'],
    ...['terraform.tfvars.example', 'example.tfvars', '.envrc.template', 'id_rsa_test.go', 'main.ts.bak'],
  ];
  expect([...secret, ...reviewed].filter(isSecretFile)).toEqual(secret);
});

test('a copy is found whatever stands beside it, and a look-alike is not', () => {
  const copies = (text) => findRepeats(text, new Map([['pässwort', 'kind']])).map(({ start }) => start);
  const texts = ['pässwort\u0301', 'pässwort\u200d', '\u0600pässwort', '😀pässwort\r\n', 'pösswort', 'p?sswort'];
  expect(texts.map(copies)).toEqual([[0], [0], [1], [2], [], []]);
});
