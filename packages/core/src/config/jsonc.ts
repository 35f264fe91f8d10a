// JSON as people write it in a config file: with comments and trailing commas.
import * as jsonc from 'jsonc-parser';
import { InputError } from '../model/context.ts';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** A text without a value is an empty object. `name` is the file, for the error. */
export function parseJsonc(text: string, name: string): unknown {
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
