/** A stretch of text that opens like a JSON object. */
export interface JsonBlock {
  start: number;
  end: number;
  /** Undefined when it is broken or cut off. Nothing is ever closed or guessed, since that could lose findings. */
  value?: unknown;
}

const TOKEN = /\s+|\/\/[^\n]*|[{}[\]:,"']|[\w.+-]+/y;
const COLON_NEXT = /\s*:/y;
const LITERALS = new Map([
  ['None', 'null'],
  ['undefined', 'null'],
  ['True', 'true'],
  ['False', 'false'],
]);

/** The outermost objects in text that may also hold prose and fences. Each character is read once. */
export function jsonBlocks(text: string): JsonBlock[] {
  const opening = /\{\s*(?:\/\/[^\n{]*\n\s*)?(?:"[\w$-]+"|'\w+'|\w+)\s*:/g;
  const blocks: JsonBlock[] = [];
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const block = readBlock(text, found.index);
    blocks.push(block);
    opening.lastIndex = block.end;
  }
  return blocks;
}

/**
 * Reads the object or array that opens at `start`, allowing what models write by mistake: trailing commas, comments,
 * bare keys, single quotes, and raw line breaks or unknown escapes in strings.
 */
export function readBlock(text: string, start: number): JsonBlock {
  const tokens: string[] = [];
  const open: Set<string>[] = [];
  let repeatsFindings = false;
  let at = start;
  do {
    TOKEN.lastIndex = at;
    let token = TOKEN.exec(text)?.[0];
    if (token === undefined) return { start, end: at };
    at += token.length;
    if (token === '"' || token === "'") {
      const close = closingQuote(text, at, token);
      if (close >= text.length) return { start, end: text.length };
      token = strictString(text.slice(at, close));
      at = close + 1;
    } else if (token === '{' || token === '[') {
      open.push(new Set());
    } else if (token === '}' || token === ']') {
      open.pop();
      if (tokens.at(-1) === ',') tokens.pop();
    } else if (token === ':') {
      // JSON.parse keeps the last of two equal keys: a missing `},{` would silently make one finding of two.
      const key = tokens.at(-1) ?? '';
      repeatsFindings ||= /^"(findings|severity|title)"$/.test(key) && open.at(-1)?.has(key) === true;
      open.at(-1)?.add(key);
    } else if (/^[\s/]/.test(token)) {
      continue;
    } else if (token !== ',') {
      COLON_NEXT.lastIndex = at;
      token = COLON_NEXT.test(text) ? `"${token}"` : bareValue(token);
      if (token === undefined) return { start, end: at };
    }
    tokens.push(token);
  } while (open.length > 0);
  try {
    return { start, end: at, value: repeatsFindings ? undefined : JSON.parse(tokens.join(' ')) };
  } catch {
    return { start, end: at };
  }
}

function bareValue(word: string): string | undefined {
  if (/^\d+-\d+$/.test(word)) return `"${word}"`;
  return /^(-?\d|true$|false$|null$)/.test(word) ? word : LITERALS.get(word);
}

function closingQuote(text: string, from: number, quote: string): number {
  let at = from;
  while (at < text.length && text[at] !== quote) at += text[at] === '\\' ? 2 : 1;
  return at;
}

function strictString(body: string): string {
  const strict = body.replace(/(\\(?:["\\/bfnrt]|u[\da-fA-F]{4}))|\\'|["\\\p{Cc}]/gu, (found, valid) => {
    if (valid) return found;
    return found === "\\'" ? "'" : JSON.stringify(found).slice(1, -1);
  });
  return `"${strict}"`;
}
