import { InputError } from '../model/context.ts';
import type { Claim } from '../model/result.ts';
import type { Fingerprints } from '../model/target.ts';
import { cleanReply } from '../secrets/mask.ts';
import { Fields, stated, textOf, toClaim } from './claim.ts';
import { jsonBlocks, readBlock } from './json-blocks.ts';

export interface Reply {
  receipts: string[];
  /** The model's own word on whether it did the review. Undefined where it gave none. */
  completed?: boolean;
  /** What stood around the JSON. */
  prose: string;
  summary: string;
  revision: string | null;
  findings: Claim[];
  prior: { id: string; state: 'open' | 'fixed' | 'withdrawn'; reason: string }[];
}

type Problem = { problem: string };
type Stated = Fields & { findings: unknown[] };

const PLACEHOLDER = /^(\.\.\.|…|string|<[^<>]*>|terse ship or no-ship|two sentences at most)$/i;
const REPLY_KEY = /["'](receipts|summary|findings)["']\s*:\s*["'[]|["']findings["']\s*:\s*null/;
const SEVERITY_KEY = /["']severity["']\s*:\s*["'\d]|[{,]\s*severity\s*:\s*["']/i;
const TITLE_KEY = /\b(title|problem|description)["']?\s*:\s*["']/i;
/** The digits are the proof. Models drop the prefix, or set another hyphen. */
const RECEIPT_DIGITS = /(?<![\da-f])[\da-f]{8}(?![\da-f])/gi;
const ASTRAY = 'a finding stands outside the "findings" array';
const BROKEN = 'the JSON is malformed or cut off';

/**
 * Reads a reviewer's answer, and never throws. Whatever might hide a finding is a `problem`, worded so that the
 * reviewer can be asked to repair it. Of several replies in one answer the last speaks, and all findings are kept.
 */
export async function readReply(text: string): Promise<Reply | Problem> {
  const found = findReplies(text);
  if ('problem' in found) return { problem: await cleanReply(found.problem) };
  const { replies, prose } = found;

  const findings = new Map<string, Claim>();
  for (const reply of replies) {
    const claims: Claim[] = [];
    for (const entry of reply.findings) {
      const claim = await toClaim(Fields.safeParse(entry).data ?? {});
      if (!claim.title) return { problem: `finding ${claims.length + 1} is not an object with a "title"` };
      claims.push(claim);
    }
    // A later reply replaces the findings that it states again. Twins within one reply both stay.
    const twins = new Map<string, number>();
    for (const claim of claims) {
      const key = JSON.stringify([claim.severity, claim.title, claim.file, claim.line]);
      twins.set(key, (twins.get(key) ?? 0) + 1);
      findings.set(key + twins.get(key), claim);
    }
  }

  const last = (name: string) => replies.findLast((reply) => reply[name] != null)?.[name];
  const receipts = replies.flatMap((reply) => textOf(reply.receipts).match(RECEIPT_DIGITS) ?? []);
  const revision = await cleanRevision(textOf(last('revision')));
  return {
    receipts: [...new Set(receipts.map((digits) => `rcpt-${digits.toLowerCase()}`))],
    completed: readCompleted(last('completed')),
    prose,
    summary: (await cleanReply(textOf(last('summary')))).trim(),
    revision: /^(|null|none|n\/a)$/i.test(revision.trim()) ? null : revision,
    findings: [...findings.values()],
    prior: await readPrior(last('prior')),
  };
}

/** Reads a host's own findings: JSON text or a parsed value, a reply or a bare array. */
export async function readClaims(value: unknown, known?: Fingerprints): Promise<Claim[]> {
  const parsed = typeof value === 'string' ? parseHostText(value) : value;
  const entries = Array.isArray(parsed) ? parsed : Fields.safeParse(parsed).data?.findings;
  if (!Array.isArray(entries)) {
    throw new InputError('The findings must be a JSON array, or an object with a "findings" array; for none, give [].');
  }
  const claims: Claim[] = [];
  for (const entry of entries) {
    const name = `Finding ${claims.length + 1}`;
    const fields = Fields.safeParse(entry).data;
    if (!fields) throw new InputError(`${name} is not an object; give it a "severity" and a "title".`);
    if (!stated(fields, 'severity')) throw new InputError(`${name} has no "severity"; give P0, P1, P2 or P3.`);
    const claim = await toClaim(fields, known);
    if (!claim.title || !stated(fields, 'title')) {
      throw new InputError(`${name} has no "title"; name the problem in a line of text.`);
    }
    claims.push(claim);
  }
  return claims;
}

function parseHostText(text: string): unknown {
  const json = text.trim().replace(/^```\w*\s*|```$/g, '');
  const block = readBlock(json, 0);
  if (block.value !== undefined && !json.slice(block.end).trim()) return block.value;
  const found = json.startsWith('[') ? { problem: BROKEN } : findReplies(text);
  if (!('problem' in found)) return found.replies.flatMap((reply) => reply.findings);
  throw new InputError(`The findings cannot be read: ${found.problem}. Give a JSON array of findings; for none, [].`);
}

function findReplies(text: string): { replies: Stated[]; prose: string } | Problem {
  const blocks = jsonBlocks(text);
  const replies: Stated[] = [];
  let before = '';
  let from = 0;
  let otherwise = text.trim() ? 'there is no JSON object' : 'the text is empty';
  for (const { start, end, value } of blocks) {
    const fields = Fields.safeParse(value).data;
    if (!fields) {
      if (end === text.length) return { problem: BROKEN };
      otherwise = BROKEN;
      continue;
    }
    const findings = Array.isArray(fields.findings) ? fields.findings : undefined;
    const error = findings?.length ? undefined : errorIn(fields);
    if (error && findings) return { problem: error };
    if (!findings) {
      if (otherwise !== BROKEN) otherwise = error ?? '"findings" is missing or is not an array';
      continue;
    }
    const reply = { ...fields, findings };
    if (isExample(reply)) otherwise = 'it repeats the example instead of filling it in';
    else if (Object.entries(fields).some(hidesFindings)) return { problem: ASTRAY };
    else replies.push(reply);
    before += text.slice(from, start);
    from = end;
  }
  if (replies.length === 0) return { problem: otherwise };

  const after = text.slice(from);
  const outside = before + after;
  if (SEVERITY_KEY.test(outside) && TITLE_KEY.test(outside)) {
    return { problem: otherwise === BROKEN ? BROKEN : ASTRAY };
  }
  // What parsed may be no more than a quotation inside a broken reply, or a draft of one.
  const bare = replies.every((reply) => reply.findings.length === 0 && !textOf(reply.receipts));
  const reopened = /^\{\s*("\w*"?)?$/.test(after.slice(Math.max(0, after.lastIndexOf('{'))).trimEnd());
  return reopened || REPLY_KEY.test(bare ? outside : after) ? { problem: BROKEN } : { replies, prose: outside.trim() };
}

/** Whatever is not plainly a yes is a no. */
function readCompleted(value: unknown): boolean | undefined {
  return value === undefined ? undefined : /^(true|yes|1)$/i.test(String(value).trim());
}

function hidesFindings([name, value]: [string, unknown]): boolean {
  if (name === 'findings' || name === 'prior') return false;
  return [value].flat().some((entry) => {
    const fields = Fields.safeParse(entry).data ?? {};
    return (
      (stated(fields, 'severity') && (stated(fields, 'title') || stated(fields, 'problem'))) || 'findings' in fields
    );
  });
}

function errorIn(fields: Fields): string | undefined {
  const failed = /^(error|failed)$/i.test(textOf(fields.status ?? fields.type)) || fields.is_error === true;
  if (!fields.error && !failed) return undefined;
  const words = textOf(fields.error) || textOf((Fields.safeParse(fields.error).data ?? fields).message);
  return words && words.length < 500 ? `it reports an error (${words.replace(/\s+/g, ' ')})` : 'it reports an error';
}

function isExample(reply: Stated): boolean {
  if (reply.findings.length === 0) return PLACEHOLDER.test(textOf(reply.summary));
  return reply.findings.every((entry) => {
    const fields = Fields.safeParse(entry).data;
    if (!fields) return false;
    const [title, problem] = [stated(fields, 'title'), stated(fields, 'problem')];
    if (problem && !PLACEHOLDER.test(problem)) return false;
    return PLACEHOLDER.test(title || textOf(reply.summary));
  });
}

/** Cleaning keeps lines but drops their carriage returns, without which a patch to a CRLF file would not apply. */
async function cleanRevision(revision: string): Promise<string> {
  const ends = (revision.match(/\r?\n/g) ?? []).values();
  return (await cleanReply(revision)).replaceAll('\n', () => ends.next().value ?? '\n');
}

/** An entry that cannot be read is left out, which leaves its finding open. */
async function readPrior(value: unknown): Promise<Reply['prior']> {
  const prior: Reply['prior'] = [];
  for (const entry of Array.isArray(value) ? value : []) {
    const fields = Fields.safeParse(entry).data ?? {};
    const id = (await cleanReply(textOf(fields.id))).trim();
    const said = textOf(fields.state ?? fields.status).trim();
    const state = /^(fixed|resolved)$/i.test(said)
      ? 'fixed'
      : /^(withdrawn?|retracted)$/i.test(said)
        ? 'withdrawn'
        : 'open';
    if (id) prior.push({ id, state, reason: (await cleanReply(textOf(fields.reason))).trim() });
  }
  return prior;
}
