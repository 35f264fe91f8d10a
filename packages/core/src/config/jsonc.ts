// JSON as people write it in a config file: with comments and trailing commas.
import * as jsonc from 'jsonc-parser';
import { InputError } from '../model/context.ts';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
/** The parser calls itself for each level, and would run out of stack. */
const DEEPEST = 100;

function isTooDeep(text: string): boolean {
  const scanner = jsonc.createScanner(text, true);
  const closers: string[] = [];
  while (closers.length <= DEEPEST && scanner.getPosition() < text.length) {
    scanner.scan();
    const sign = text[scanner.getTokenOffset()];
    if (sign === '[' || sign === '{') closers.push(sign === '[' ? ']' : '}');
    else if (sign === closers.at(-1)) closers.pop();
  }
  return closers.length > DEEPEST;
}

/** A text without a value is an empty object. `name` is the file, for the error. */
export function parseJsonc(text: string, name: string): unknown {
  if (isTooDeep(text)) throw new InputError(`${name} is nested more than ${DEEPEST} levels deep.`);
  const errors: jsonc.ParseError[] = [];
  const tree = jsonc.parseTree(text, errors, LENIENT);
  if (!errors[0]) return tree ? jsonc.getNodeValue(tree) : {};
  const fault = jsonc.printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
  const line = text.slice(0, errors[0].offset).split('\n').length;
  throw new InputError(`${name} is not valid JSON: ${fault.toLowerCase()} on line ${line}.`);
}

/** Sets one value in a valid text, or removes it when undefined. Every comment outside that value stays. */
export function setInJsonc(text: string, path: string[], value: unknown): string {
  if (value !== undefined) {
    // A new key goes first: after the last one, it would come between that and its comment.
    const options = { formattingOptions: { insertSpaces: true, tabSize: 2 }, getInsertionIndex: () => 0 };
    return jsonc.applyEdits(text, jsonc.modify(text, path, value, options));
  }
  // The library's own removal takes the comments around a key with it, and can leave a lone comma.
  const tree = jsonc.parseTree(text, [], LENIENT);
  const property = tree && jsonc.findNodeAtLocation(tree, path)?.parent;
  if (!property) return text;
  const scanner = jsonc.createScanner(text, true);
  const isCommaNext = ({ offset, length }: jsonc.Node) => {
    scanner.setPosition(offset + length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',';
  };
  const siblings = property.parent?.children ?? [];
  const hasComma = [property, siblings[siblings.indexOf(property) - 1]].some((each) => each && isCommaNext(each));
  const cuts = [property, ...(hasComma ? [{ offset: scanner.getTokenOffset(), length: 1 }] : [])];
  return jsonc.applyEdits(
    text,
    cuts.map(({ offset, length }) => ({ offset, length, content: '' })),
  );
}

/** Of two that are the same, a parser would keep the last without a word. */
export function refuseRepeatedKeys(text: string, name: string): void {
  const seen = new Set<string>();
  function onObjectProperty(
    key: string,
    _at: number,
    _length: number,
    line: number,
    _column: number,
    path: () => unknown[],
  ) {
    const whole = JSON.stringify([...path(), key]);
    if (seen.has(whole))
      throw new InputError(`${name} has ${JSON.stringify(key)} twice (line ${line + 1}). Join the two.`);
    seen.add(whole);
  }
  jsonc.visit(text, { onObjectProperty }, LENIENT);
}

/** As much of an invalid text as can be read. */
export const salvageJsonc = (text: string): unknown => (isTooDeep(text) ? {} : jsonc.parse(text, [], LENIENT));

/** The words outside the comments of a text that may be far from valid. A key is one that a colon follows. */
export function wordsOfJsonc(text: string): { word: string; isKey: boolean }[] {
  const words = jsonc.stripComments(text, ' ').matchAll(/([\w.-]+)(["'’”]?\s*:(?!\w))?/g);
  return [...words].map(([, word = '', colon]) => ({ word, isKey: Boolean(colon) }));
}
