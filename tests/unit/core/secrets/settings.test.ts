import { isSecretFile } from '@adv-review/core/secrets/files';
import { maskSettings } from '@adv-review/core/secrets/settings';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noise } from './dummies.ts';

const shown = (text, format) =>
  maskSettings(text, format)
    .lines.map((line) => line ?? '?')
    .join('\n');

test.each([
  ['terraform', 'db_password = "hush hush" # was hush'],
  ['terraform', 'adminPin = 1234'],
  ['terraform', 'tls_key = <<-EOT\n  hush\n  a = hush\n  EOT'],
  ['terraform', 'passwords = {\n  ann = "hush"\n  bob = ["hush", 1234]\n}'],
  ['terraform', 'env = [{ name = "DB_PASS", value = "hush" }, { value = "hush", name = "API_KEY" }]'],
  ['terraform', '{"password":"hush","pin":1234,"json":"{\\"token\\":\\"hush\\"}"}'],
  ['terraform', 'db = "Server=x;Password=hush;"'],
  ['terraform', '# old_password = "hush\n// the secret was hush'],
  ['ini', '//registry.example.org/:_authToken=hush\n_auth = hush\n; _password=hush'],
  ['ini', 'registry=https://ann:hush@example.org/'],
  ['env', 'DOOR=q7hushX2kP9w\nGATE="Tr0hush&3" # side'],
  ['env', 'DOOR=7YbmKvnThush\nGATE=zvkBycjthush'],
  ['env', 'export DB_PW=hush#hush hush\nPGPASSWORD=[hush]hush\nSMTP_PASS_2="hush"hush'],
  ['env', 'SIGNING_KEY="hush\nA=hush\n"\nTOKEN=hush\\\nhush'],
  ['env', 'JAVA_OPTS=-Ddb.password=hush\nARGS=--api-key hush'],
  ['env', `STRIPE=hush${noise(24, 1)}`],
  ['shell', "use flake\nexport SECRET='hush; hush'"],
] as const)('in %s, the secret of %j is masked, and the next setting is not', (format, text) => {
  const result = shown(`${text}\npublic = true`, format);
  expect(result).not.toMatch(/hush|1234|\?/);
  expect(result).toMatch(/\npublic = true$/);
});

test.each([
  ['terraform', 'auth_enabled = false\nmanage_password = false\ntoken_ttl = 60\nkey_name = "ops"'],
  ['terraform', 'ami = "ami-0c55b159cbfafe1f0"\nprivate_subnets = [\n  "10.0.0.0/8",\n]\nauth = { open = true }'],
  ['ini', `@auth0:registry=https://example.org/\nalways-auth=true\n//example.org/:_authToken=$\{NPM_TOKEN}`],
  [
    'env',
    'NODE_ENV=production\nAPP=myShopName\nSIZE=m5.24xlarge\nREGION=us-east-1\nDB=postgres16\nHOSTS=a.example.org,b.example.org',
  ],
  ['shell', 'export A=x;./setup9x.sh'],
  ['env', 'AUTH_URL=https://auth.example.org:8443/\nAUTHOR=Ann\nPASSWORD=\n\n# Local only'],
] as const)('in %s, %j is no secret', (format, text) => {
  expect(shown(text, format)).toBe(text);
});

test.each([
  ['env', 'hush'],
  ['env', 'PASSWORD="hush\npublic=true'],
  ['shell', 'export TOKEN=$(hush | sh)'],
  ['shell', 'export TOKEN=a; hush'],
  ['terraform', 'secret = <<EOT\nhush'],
] as const)('in %s, %j cannot be shown', (format, text) => {
  expect(shown(text, format)).toMatch(/^[?\n]+$/);
});

test('a value under the name of a secret never shows, whatever it holds', () => {
  const value = fc.array(fc.constantFrom('hush', ' ', '"', "'", '#', '=', '\\', '{', '}', '$', ',', ';', '<<'), {
    minLength: 1,
  });
  const property = fc.property(value, (pieces) => {
    const text = pieces.join('');
    for (const format of ['env', 'shell', 'ini'] as const)
      expect(shown(`PASSWORD=x${text}`, format)).not.toContain('hush');
    expect(shown(`password = ${JSON.stringify(text)}\na = 1`, 'terraform')).toBe(
      'password = [masked secret value]\na = 1',
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a copy of a secret file is secret, however its name was changed', () => {
  const copies = [
    'a.key.2024-01-31',
    'a.pem.txt',
    'credentials (1).json',
    'credentials_old.json',
    '#.env#',
    'Copy of .env',
    '.id_rsa.swp',
  ];
  const others = ['kubeconfig.go', 'a.key.ts', 'key-1.json', '.env.example.txt'];
  expect([...copies, ...others].filter(isSecretFile)).toEqual(copies);
});
