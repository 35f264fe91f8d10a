import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';

// The GitHub-flavoured parser that Pi's terminal package brings.
const pi = realpathSync(new URL('../../../node_modules/@earendil-works/pi-coding-agent', import.meta.url));
const tui = realpathSync(`${pi}/../pi-tui`);
const { marked } = createRequire(`${tui}/package.json`)('marked');

/** Every token, nested ones included. */
export function tokensOf(markdown: string) {
  const tokens = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

export const ofType = (markdown: string, ...types: string[]) =>
  tokensOf(markdown).filter((token) => types.includes(token.type));
