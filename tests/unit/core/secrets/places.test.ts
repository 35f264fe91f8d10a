import { credentialClaim } from '@adv-review/core/material/target/scrub';
import { maskSecrets } from '@adv-review/core/secrets/mask';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noise } from './dummies.ts';

const HEX = '0123456789abcdef';
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const uuid = (seed) => noise(32, seed, HEX).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const filled = (form, value) => form.replace('§', () => value);
const maskedIn = async (form, value) =>
  (await maskSecrets(filled(form, value))).text.replace(/\[masked [\w ]+\]/g, '§');

/** Here anything but a stand-in is a password. */
const PASSWORD_PLACES = [
  'Data Source=sql.shop.net;User ID=svc;Password=§;',
  '"Default": "Server=tcp:sql.shop.net,1433; Initial Catalog=shop; User Id = svc; Password = §; Encrypt=True"',
  '<add connectionString="Password=§;Data Source=10.0.0.5" />',
  'Driver={ODBC Driver 18};Server=sql.shop.net;Uid=svc;Pwd=§',
  'DRIVER={SQL Server};SERVER=sql.shop.net;UID=svc;PWD={§};',
  'var c = "Server=sql.shop.net;User ID=svc;" +\n+    "Password=§;";',
  `"Server=sql.shop.net;Password='§';"`,
  'jdbc:sqlserver://sql.shop.net:1433;user=svc;password=§;encrypt=true',
  'jdbc:db2://db.shop.net:50000/shop:user=svc;password=§;',
  'jdbc:teradata://db.shop.net/USER=svc,PASSWORD=§,TMODE=ANSI',
  'jdbc:postgresql://db.shop.net/shop?user=svc&password=§&ssl=true',
  '<url>jdbc:mysql://db.shop.net/shop?user=svc&amp;password=§</url>',
  'jdbc:oracle:thin:svc/§@//db.shop.net:1521/shop',
  'sqlplus -s svc/§@db.shop.net',
  'connect("svc/§@db.shop.net:1521/shop")',
  'sql.Open("postgres", "host=db.shop.net user=svc password=§ dbname=shop")',
  `host=db.shop.net password='§' dbname=shop`,
  'new PDO("pgsql:host=db.shop.net;dbname=shop;password=§")',
  'cache.shop.net:6380,password=§,ssl=True',
  'sql.Open("mysql", "svc:§@tcp(db.shop.net:3306)/shop")',
  'connect(host="db.shop.net", user="svc", password="§")',
  "{\n  host: 'db.shop.net',\n  password: '§',\n}",
  'database:\n  host: db.shop.net\n  password: §\n',
  'curl -u svc:§ https://api.shop.net/orders',
];

const TOKEN_PLACES = [
  'DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=§;EndpointSuffix=core.windows.net',
  'Endpoint=sb://shop.servicebus.windows.net/;SharedAccessKeyName=Root;SharedAccessKey=§',
  'Endpoint=https://shop.azconfig.io;Id=a;Secret=§',
  'https://shop.blob.core.windows.net/a?sv=2024-11-04&sp=r&sig=§',
  'https://shop.azurewebsites.net/api/run?code=§',
  'fetch(base + "/weather?q=Oslo&appid=§")',
  '[docs](https://api.shop.net/a?key=§).',
  'https://s3.amazonaws.com/a?X-Amz-Signature=§\\u0026b=1',
  'https://shop.net/callback#access_token=§',
  'git clone https://§@dev.azure.com/shop/a',
  'https://§:x-oauth-basic@git.shop.net/a',
  'https://discord.com/api/webhooks/123456789012345678/§',
  '"https:\\/\\/discordapp.com\\/api\\/v10\\/webhooks\\/123456789012345678\\/§\\/github"',
  'https://api.telegram.org/bot123456789:§/sendMessage',
  'https://hooks.slack.com/triggers/T0123ABCD/1234567/§',
  'https://shop.webhook.office.com/webhookb2/a@b/IncomingWebhook/§/c',
  'https://chat.shop.net/hooks/§.',
  'https://open.feishu.cn/open-apis/bot/v2/hook/§',
  'https://api.netlify.com/build_hooks/§',
  'https://maker.ifttt.com/trigger/door/with/key/§',
  'https://events.pagerduty.com/integration/§/enqueue',
  'wss://mainnet.infura.io/ws/v3/§',
  'https://eth-mainnet.g.alchemy.com/v2/§',
  'https://hc-ping.com/§/fail',
  'https://sctapi.ftqq.com/§.send',
];

test.each(PASSWORD_PLACES)('only the password is masked in %j', async (form) => {
  for (const value of [noise(16), noise(16, 0, LETTERS), 'Summer2024!', `${noise(5)}#^*-!${noise(4, 1)}`]) {
    expect(await maskedIn(form, value), value).toBe(form);
  }
  for (const value of ['$' + '{DB_PASSWORD}', '$PASSWORD', '%s', '{0}', '<password>', 'password', '****']) {
    expect((await maskSecrets(filled(form, value))).found, value).toEqual([]);
  }
});

test.each(TOKEN_PLACES)('only the token is masked in %j', async (form) => {
  for (const value of [noise(32, 0, HEX), uuid(0), `${noise(30)}_-${noise(36, 1)}`]) {
    expect(await maskedIn(form, value), value).toBe(form);
  }
  for (const value of ['$' + '{TOKEN}', 'YOUR_WEBHOOK_TOKEN_GOES_HERE', 'x'.repeat(40), '{webhook.token}']) {
    expect((await maskSecrets(filled(form, value))).found, value).toEqual([]);
  }
});

test.each([
  ['Server=sql.shop.net;Password=§;Database=a', 'correct horse battery'],
  ['Server=sql.shop.net;Password=§', 'sunshine'],
  ['Server=sql.shop.net;Password=§;', '>h7I5H*K{e}iYa:[j7'],
  ['Server=SQL01;User Id=sa;Password=§;', 'hunter2'],
  ['Driver=a;Server=b;PWD={§};', 'a;9}}Zq!x7'],
  ['"Server=sql.shop.net;Password=\\"§\\";"', 'a;b c9'],
  ['AccountName=shop;AccountKey=§;', `${noise(40)}/+${noise(44, 1)}==`],
  ['?sv=1&sig=§&se=2', `${noise(20)}%2B${noise(20, 1)}%3D`],
  ['https://hooks.zapier.com/hooks/catch/1234567/§/', 'b7x2kq9'],
  ['DB_PASSWORD = "§"', 'Xk29!mq7Lp'],
  ['+    password: §\r\n', noise(14)],
])('in %j, %j is masked whole', async (form, value) => {
  expect(await maskedIn(form, value)).toBe(form);
});

test('any mix of them keeps its lines, loses each secret, and is masked once', async () => {
  const alphabet = `${LETTERS}0123456789!#*^_-`;
  const password = fc.tuple(
    fc.constantFrom(...PASSWORD_PLACES),
    fc.nat().map((seed) => `K7${noise(14, seed, alphabet)}z4`),
  );
  const token = fc.tuple(
    fc.constantFrom(...TOKEN_PLACES),
    fc.nat().map((seed) => noise(40, seed)),
  );
  const line = fc.tuple(fc.constantFrom('+', '-', ' ', '+\t// '), fc.oneof(password, token), fc.constantFrom('', '\r'));
  const property = fc.asyncProperty(fc.array(line, { minLength: 1 }), async (lines) => {
    const original = lines.map(([prefix, [form, value], end]) => prefix + filled(form, value) + end).join('\n');
    const { text } = await maskSecrets(original);
    expect(text.replace(/\[masked [\w ]+\]/g, '§')).toBe(
      lines.map(([prefix, [form], end]) => prefix + form + end).join('\n'),
    );
    expect((await maskSecrets(text)).found).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  '"Server=" + host + ";User ID=" + user + ";Password=" + password + ";"',
  `"Server=sql.shop.net;Password='" + secret + "';"`,
  '$"Server=sql.shop.net;Password={settings.Db2Password};"',
  `f"host=db.shop.net password={env['PW']} dbname=a"`,
  'connect(host="db.shop.net", user=user, password=db_pw)',
  'connect(host="db.shop.net",password=args.pw2)',
  'host = "db.shop.net"; password = getpass();',
  "{ host: 'db.shop.net', password: process.env.PW, pass: true }",
  'host: db.shop.net\npassword: !vault |\npwd: /home/app',
  '"chat://{}:{}@{}?to=@all".format(user, key, host)',
  'this.host=e;this.password=t;this.user=n',
  'Server=localhost;User Id=sa;Password=yourStrong(!)Password',
  'host=localhost user=postgres password=postgres dbname=test',
  'password: "Passw0rd123!", secret = "abc123def456", apiKey: "test-key-12345"',
  `https://github.com/shop/hooks/commit/${noise(40, 0, HEX)} https://api.shop.net/v1/orders/${uuid(0)}`,
  `https://etherscan.io/token/0x${noise(40, 0, HEX)} https://fonts.gstatic.com/s/roboto/v3/${noise(30)}.woff2`,
  `https://docs.google.com/document/d/${noise(44)}/edit https://react.dev/hooks/useSyncExternalStore`,
  `/list?pageToken=${noise(30)}&key=customer_reference_2&code=en-GB&id=${uuid(0)}`,
  'docker run -u 1000:1000 curl; npm i @scope/name@1.2.3 a/b@v1',
])('%j is no secret', async (text) => {
  expect(await maskSecrets(text)).toEqual({ text, found: [] });
});

const google = `AI${'za'}${noise(35)}`;
const jwt = (role) =>
  `ey${'J'}${noise(20)}.${Buffer.from(JSON.stringify({ iss: 'supabase', role })).toString('base64url')}.${noise(43)}`;
const FIREBASE = '+const config = {\n+  apiKey: "§",\n+  authDomain: "shop.firebaseapp.com",\n+};\n';

async function severitiesOf(form, value) {
  const { text, found } = await maskSecrets(filled(form, value));
  expect(text).not.toContain(value);
  return found.map((hit) => credentialClaim(hit, 'a.js', 1, text).severity);
}

test.each([
  [FIREBASE, google],
  ['initializeApp({ appId: "1:123:web:abc", apiKey: "§" })', google],
  ["FirebaseOptions(\n  apiKey: '§',\n  messagingSenderId: '1',\n)", google],
  ['VITE_FIREBASE_API_KEY=§', google],
  ['"api_key": [{ "current_key": "§" }]', google],
  ['<key>API_KEY</key>\n\t<string>§</string>\n<key>GCM_SENDER_ID</key>', google],
  ['<script src="https://maps.googleapis.com/maps/api/js?key=§&callback=a">', google],
  ['createClient(url, "§")', jwt('anon')],
  ['loadStripe("§")', `pk_${'live'}_${noise(40)}`],
  ['mapboxgl.accessToken = "§"', `pk.ey${'J'}${noise(50)}.${noise(22)}`],
  ['posthog.init("§")', `phc${'_'}${noise(43)}`],
  ['dsn: "https://§@o1.ingest.us.sentry.io/42"', noise(32, 0, HEX)],
  ['![](https://codecov.io/gh/a/b/graph/badge.svg?token=§)', 'K7Q2X9ZP4M'],
  ['algolia: {\n  appId: "A",\n  apiKey: "§",\n}', noise(32, 0, HEX)],
  ['[Join](https://zoom.us/j/123?pwd=§)', noise(32)],
  ['NEXT_PUBLIC_SEARCH_API_KEY=§', noise(32)],
])('the key in %j is masked, and is no blocker', async (form, value) => {
  expect(await severitiesOf(form, value)).toEqual(['P3']);
});

test.each([
  ['const key = "§"', google],
  [`${filled(FIREBASE, '')}+new GoogleGenAI({ apiKey: "§" });`, google],
  ['{ authDomain: "a.firebaseapp.com", geminiApiKey: "§" }', google],
  ['https://a:§@o1.ingest.sentry.io/42', noise(32)],
  ['FIREBASE_SERVER_KEY=§', google],
  ['NEXT_PUBLIC_GEMINI_API_KEY=§', google],
  ['NEXT_PUBLIC_CLIENT_SECRET=§', noise(32)],
  ['NEXT_PUBLIC_API_KEY=§', `sk-${'proj'}-${noise(60)}`],
  ['SUPABASE_ANON_KEY=§', jwt('service_role')],
])('the key in %j still blocks', async (form, value) => {
  expect(await severitiesOf(form, value)).toEqual(['P1']);
});
