import { maskSecrets } from '@adv-review/core/secrets/mask';
import { expect, test } from 'vitest';
import { noise } from './dummies.ts';

const MASK = '[masked secret value]';
const hex = (length) => noise(length, 0, '0123456789abcdef');
const masked = async (form, value) => (await maskSecrets(form.replace('§', () => value))).text;

const FORMS = [
  'const apiKey: string = "§";',
  'API_KEY: Final[str] = "§"',
  'const API_KEY: &\'static str = "§";',
  'var apiKey string = "§"',
  'char password[] = "§";',
  'DISCORD_TOKEN = "§"',
  'token: §',
  'API_KEY_PROD = "§"',
  'API_KEY_BILLING=§',
  'secret_key_base: §',
  '+DB_PASS=§\r\n',
  'process.env.API_KEY || "§"',
  'env["API_KEY"] ?? `§`',
  'os.getenv("API_KEY", "§")',
  "define('DB_PASSWORD', '§');",
  '<password>§</password>',
  '<add key="ApiKey" value="§" />',
  'secret = b"§"',
  'ENV API_KEY §',
  '- name: API_KEY\n  value: §',
  '   - name: API_KEY\n-    value: old\n+    value: "§"',
  '{"name": "API_KEY", "value": "§"}',
  '+const apiKey =\r\n+  "§";',
  'password: >-\n  §',
];

test.each(FORMS)('a random value in %j is masked whole, with or without punctuation', async (form) => {
  const django = `django-insecure-${noise(50, 0, 'abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)')}k`;
  for (const value of [noise(32), `0x${hex(64)}`, `${noise(32)}!tail`, `Ab18Q~${noise(34)}`, django]) {
    expect(await masked(form, value)).toBe(form.replace('§', MASK));
  }
});

test.each(['KEY=$' + '{API_KEY:-§}', 'get("/a?token=§&page=2")', 'Password=§;Database=app', 'Use the token: §, then'])(
  'what follows the value in %j is kept',
  async (form) => {
    expect(await masked(form, noise(32))).toBe(form.replace('§', MASK));
  },
);

test.each([
  `"hashed_secret": "${hex(40)}"`,
  `SECRET_ID=${hex(32)} password_hash: ${hex(64)} nextPageToken: "${noise(32)}" bypass = "${noise(32)}"`,
  `token: "0x${hex(40)}"`,
  `password: "$2b$10$${noise(53)}"`,
  `password: "ENC[AES256_GCM,data:${noise(30)}]"`,
  `API_KEY=\nCOMMIT=${hex(40)}`,
  'existingSecret: k8s-e2e-s3-i18n-v2-secret',
  'secret: k8s-e2e-s3-i18n-v2-secret',
  'accessKey: cfg.s3.r2B2AccessKeyId',
  'private_key: ed25519.Ed25519PrivateKey',
  'var Token=function(e3){this.a1=e3.b2,this.c3=e3.d4,t=new X',
  'token = "{s3Key}:{r2Key}:{b2Key}:v1"',
])('%j is no secret', async (text) => {
  expect(await maskSecrets(text)).toEqual({ text, found: [] });
});
