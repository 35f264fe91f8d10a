import { createHash } from 'node:crypto';

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const HEX = '0123456789abcdef';

/** Random-looking and the same on every run. */
export function noise(length, seed = 0, alphabet = ALPHANUMERIC) {
  const bytes = createHash('shake256', { outputLength: length }).update(`${seed}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('');
}

/** One made-up token of each kind, built from pieces so that no scanner takes it for real. */
export function tokens(seed = 0) {
  const any = (length) => noise(length, seed);
  const hex = (length) => noise(length, seed, HEX);
  const account = Buffer.from(JSON.stringify({ key: any(105) })).toString('base64');
  return [
    ['1Password token', 'ops', `_${account.replace(/=+$/, '')}`],
    ['Cloudflare token', 'cfut', `_${any(40)}${hex(8)}`],
    ['Databricks token', 'dapi', hex(32)],
    ['Docker token', 'dckr', `_pat_${any(27)}`],
    ['Figma token', 'figd', `_${any(40)}`],
    ['GitHub token', 'ghp', `_${any(36)}`],
    ['GitHub token', 'github', `_pat_${any(82)}`],
    ['GitLab token', 'glpat', `-${any(20)}`],
    ['Grafana token', 'glsa', `_${any(32)}_${hex(8)}`],
    ['Groq key', 'gsk', `_${any(52)}`],
    ['Vault token', 'hvs', `.${any(95)}`],
    ['Hugging Face token', 'hf', `_${noise(34, seed, ALPHANUMERIC.slice(0, 52))}`],
    ['Linear key', 'lin', `_api_${any(40)}`],
    ['Notion token', 'ntn', `_${noise(11, seed, '123456789')}${any(35)}`],
    ['npm token', 'npm', `_${any(36)}`],
    ['Shopify token', 'shpat', `_${hex(32)}`],
    ['Slack token', 'xoxb', `-123456789012-1234567890123-${any(24)}`],
    ['Stripe key', 'sk', `_live_${any(24)}`],
    ['Tailscale key', 'tskey', `-auth-${any(12)}-${any(32)}`],
    ['Vercel token', 'vcp', `_${any(24)}`],
    ['AWS access key', 'AKI', `A${any(16).toUpperCase()}`],
    ['Anthropic key', 'sk', `-ant-oat01-${any(95)}`],
    ['OpenRouter key', 'sk', `-or-v1-${hex(64)}`],
    ['OpenAI key', 'sk', `-proj-${any(30)}_${any(60)}`],
    ['API key', 'sk', `-${hex(32)}`],
    ['xAI key', 'xai', `-${any(80)}`],
    ['Google API key', 'AI', `za${any(35)}`],
    ['Google OAuth secret', 'GOC', `SPX-${any(28)}`],
    ['SendGrid key', 'SG', `.${any(10)}-${any(11)}.${any(43)}`],
    ['PyPI token', 'pypi', `-AgE${any(70)}`],
    ['Stripe webhook secret', 'whsec', `_${any(32)}`],
    ['age key', 'AGE', `-SECRET-KEY-1${any(58).toUpperCase()}`],
    ['Slack webhook', 'hooks', `.slack.com/services/T0123ABCD/B0123ABCD/${any(24)}`],
    ['JSON web token', 'ey', `J${any(20)}.eyJ${any(40)}.${any(43)}`],
  ].map(([kind, head, tail]) => ({ kind, value: head + tail }));
}
