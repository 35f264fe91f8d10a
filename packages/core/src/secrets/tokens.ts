import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { findShortValues, namedRun, namedWord } from './named-values.ts';
import { isPlaceholderToken } from './placeholders.ts';
import { PUBLIC_PREFIX, PUBLISHED_KIND } from './published.ts';
import type { Hit, Span } from './span.ts';

/** The secretlint rules that we use: the rule, what we call its find, and how such a token begins. */
const SECRETLINT: [rule: string, kind: string, prefix: string][] = [
  ['1password', '1Password token', 'ops_ey'],
  ['cloudflare', 'Cloudflare token', 'cf(?:k|ut|at)_'],
  ['databricks', 'Databricks token', 'dapi[\\da-fA-F]{8}'],
  ['docker', 'Docker token', 'dckr_pat_'],
  ['figma', 'Figma token', 'figd_'],
  ['github', 'GitHub token', 'gh[pousr]_|github_pat_'],
  ['gitlab', 'GitLab token', 'glpat-'],
  ['grafana', 'Grafana token', 'gl(?:c|sa)_'],
  ['groq', 'Groq key', 'gsk_'],
  ['hashicorp-vault', 'Vault token', 'hv[sbr]\\.'],
  ['huggingface', 'Hugging Face token', 'hf_[a-zA-Z]{34}'],
  ['linear', 'Linear key', 'lin_api_'],
  ['notion', 'Notion token', 'ntn_'],
  ['npm', 'npm token', 'npm_[A-Za-z\\d]{36}'],
  ['shopify', 'Shopify token', 'shp(?:pa|ca|at|ss)_'],
  ['slack', 'Slack token', 'xox[bpaor]-|xapp-'],
  ['stripe', 'Stripe key', '[sr]k_(?:live|test)_'],
  ['tailscale', 'Tailscale key', 'tskey-'],
  ['vercel', 'Vercel token', 'vc[piark]_'],
];

/** What secretlint misses, or matches only in part. The first that fits names the token. */
const OWN: [kind: string, prefix: string, rest: string][] = [
  ['AWS access key', 'A[KS]IA', '[A-Z\\d]{16}(?![A-Za-z\\d])'],
  ['Anthropic key', 'sk-ant-', '[a-z]{2,8}\\d\\d-[\\w-]{20,}'],
  ['OpenRouter key', 'sk-or-v1-', '[A-Za-z\\d]{32,}'],
  ['OpenAI key', 'sk-(?:proj|svcacct|admin)-', '[\\w-]{32,}'],
  ['API key', 'sk-', '[A-Za-z\\d]{32,}'],
  ['xAI key', 'xai-', '[A-Za-z\\d]{40,}'],
  ['Google API key', 'AIza', '[\\w-]{35,}'],
  ['Google OAuth secret', 'GOCSPX-|ya29\\.', '[\\w-]{28}[\\w.-]*'],
  ['SendGrid key', 'SG\\.', '[\\w-]{22}\\.[\\w-]{43,}'],
  ['PyPI token', 'pypi-AgE', '[\\w-]{50,}'],
  ['Stripe webhook secret', 'whsec_', '[A-Za-z\\d+/]{32,}'],
  ['age key', 'AGE-SECRET-KEY-1', '[A-Z\\d]{58}'],
  ['Slack webhook', 'hooks\\.slack\\.com/services/', 'T[A-Z\\d]{1,20}/B[A-Z\\d]{1,20}/[A-Za-z\\d]{20,}'],
  [PUBLISHED_KIND, PUBLIC_PREFIX, '[\\w.-]{20,}(?<!\\.)'],
  // A PEM file in base64, as Kubernetes keeps it, and a key on one line without its markers.
  [
    'private key',
    'LS0tLS1CRUdJTiB',
    '(?:QUklWQVRF|SU0EgUFJJVkFUR|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVE)[A-Za-z\\d+/]{60,}',
  ],
  ['private key', 'MII', '[A-Za-z\\d+/]{3}IBA[AD][A-Za-z\\d+/]{200,}'],
  // Starting only where a run does keeps a long run of `eyJ-` from being read again and again.
  ['JSON web token', '(?<![\\w-])eyJ', '[\\w-]{8,}\\.eyJ[\\w-]{8,}\\.[\\w-]{20,}'],
];

const anyOf = (patterns: string[], flags = '') => new RegExp(`(?<![A-Za-z])(?:${patterns.join('|')})`, flags);
const SECRETLINT_KEYWORD = anyOf(SECRETLINT.map(([, , prefix]) => prefix));
const OWN_TOKEN = anyOf(
  // V8 runs out of stack on megabytes of `x{20,}`, but not of `x{20}x*`.
  OWN.map(([, prefix, rest]) => `((?:${prefix})${rest.replace(/(\[[^\]]+\])\{(\d+),\}/g, '$1{$2}$1*')})`),
  'g',
);

/** Longer than any of their tokens. On megabytes without a break, some of the rules run out of stack. */
const LONGEST_LINTED = 16_000;

/** Finds API keys and tokens: by their prefix, or as a random value that is given a secret's name. */
export async function findTokens(text: string): Promise<Hit[]> {
  const known: Hit[] = [];
  const named: Hit[] = [];
  const forSecretlint: Span[] = [];
  const addNamed = (hit?: Hit) => hit && named.push(hit);
  const readWord = (span: Span) => {
    const word = text.slice(span.start, span.end);
    const keyword = word.search(SECRETLINT_KEYWORD);
    const from = span.start + keyword;
    if (keyword !== -1) forSecretlint.push({ start: from, end: Math.min(span.end, from + LONGEST_LINTED) });
    for (let match = OWN_TOKEN.exec(word); match; match = OWN_TOKEN.exec(word)) {
      const start = span.start + match.index;
      const kind = OWN[match.indexOf(match[0], 1) - 1]?.[0] ?? 'token';
      known.push({ start, end: start + match[0].length, kind });
    }
    addNamed(namedWord(text, span));
  };
  forEachLongRun(text, (run) => {
    forEachLongWord(text, run, readWord);
    addNamed(namedRun(text, run));
  });
  const linted = forSecretlint.length > 0 ? await lintWords(text, forSecretlint) : [];
  return [...known, ...linted, ...named, ...findShortValues(text)].filter(
    ({ start, end }) => !isPlaceholderToken(text.slice(start, end)),
  );
}

async function lintWords(text: string, words: Span[]): Promise<Hit[]> {
  const content = words.map(({ start, end }) => text.slice(start, end)).join('\n');
  const hits = await runRules(content, new Map(SECRETLINT.map(([rule, kind]) => [rule, kind])));
  hits.sort((a, b) => a.start - b.start);

  const placed: Hit[] = [];
  let offset = 0;
  for (const word of words) {
    const shift = word.start - offset;
    offset += word.end - word.start + 1;
    for (let hit = hits[placed.length]; hit && hit.start < offset; hit = hits[placed.length]) {
      placed.push({ ...hit, start: hit.start + shift, end: hit.end + shift });
    }
  }
  return placed;
}

type Rule = (typeof rules)[number];
type Context = Parameters<Rule['create']>[0];
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0];

/**
 * Runs the named rules over a text. They are called directly: secretlint's own runner compares every hit with
 * every other, and keeps a profile of each call for as long as the process lives.
 */
async function runRules(content: string, kindByRule: ReadonlyMap<string, string>): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const rule of rules) {
    const kind = kindByRule.get(rule.meta.id.replace('@secretlint/secretlint-rule-', ''));
    if (!kind) continue;
    const context: Pick<Context, 'report' | 'createTranslator'> = {
      report: ({ range: [start, end] }) => void hits.push({ start, end, kind }),
      createTranslator: () => () => ({ message: '', messageId: '', data: undefined }),
    };
    await rule.create(context as Context, {}).file?.({ content, filePath: 'material' } as Source);
  }
  return hits;
}

/** No token that we know is shorter. */
const SHORTEST = 20;

const tableOf = (pattern: RegExp) =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const IN_WORD = tableOf(/[\w+/.-]/);
const IN_RUN = tableOf(/[^\0- "'`\\\x7f]/);

/** Visits each run of ASCII between spaces, quotes and escapes that is long enough to hold a credential. */
function forEachLongRun(text: string, visit: (run: Span) => void): void {
  scan(text, IN_RUN, 0, text.length, (start, end) => visit({ start, end }));
}

/** Visits each such stretch of token characters within a run. */
function forEachLongWord(text: string, run: Span, visit: (word: Span) => void): void {
  scan(text, IN_WORD, run.start, run.end, (start, end) => visit({ start: start + leadIn(text, start), end }));
}

/** Looks at the far end of a possible word first, and so skips most text unread, which a regular expression would not. */
function scan(text: string, table: Uint8Array, from: number, to: number, visit: (start: number, end: number) => void) {
  let start = from;
  while (start + SHORTEST <= to) {
    let back = start + SHORTEST - 1;
    while (back >= start && isIn(table, text.charCodeAt(back))) back--;
    if (back >= start) {
      start = back + 1;
      continue;
    }
    let end = start + SHORTEST;
    while (end < to && isIn(table, text.charCodeAt(end))) end++;
    visit(start, end);
    start = end + 1;
  }
}

const isIn = (table: Uint8Array, code: number) => code < 128 && table[code] === 1;

/** What only looks like the word's start: the tail of `\n`, `%3D` or `:-`, or a diff's prefix. */
function leadIn(text: string, start: number): number {
  const before = start === 0 ? '\n' : text[start - 1];
  const first = text[start];
  if (before === '\n') return first === '+' || first === '-' ? 1 : 0;
  if (before === ':') return first === '-' ? 1 : 0;
  if (before === '\\') return first === 'n' || first === 'r' || first === 't' ? 1 : 0;
  return before === '%' && /^[2-7][\dA-F]/.test(text.slice(start, start + 2)) ? 2 : 0;
}
