// Edits of a user's JSON that touch no other character, so that taking an entry out gives back the very same file.
// jsonc-parser's own `modify` lays the neighbours out anew.
import { isDeepStrictEqual } from 'node:util';
import { createScanner, findNodeAtLocation, getNodeValue, type Node, parseTree, visit } from 'jsonc-parser';

interface Source {
  text: string;
  eol: string;
  /** One level of indentation. */
  step: string;
}

const endOf = ({ offset, length }: Node) => offset + length;
const splice = (text: string, from: number, to: number, middle = '') => text.slice(0, from) + middle + text.slice(to);

/** Sets a key of a valid text, or removes it when `value` is undefined. A list may differ from the old by one item. */
export function setInJson(given: string, key: string[], value: unknown, eol: string): string {
  const text = /^\s*$/.test(given) ? `{}${eol}` : given;
  const source = { text, eol, step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ' };
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) return setInJson(`${text}${text.endsWith('\n') ? '' : eol}{}${eol}`, key, value, eol);
  const nodeAt = (depth: number) => findNodeAtLocation(root, key.slice(0, depth));
  const node = nodeAt(key.length);
  if (value === undefined) return node?.parent ? removeChild(text, node.parent) : text;
  if (node?.type === 'array' && Array.isArray(value)) return editList(source, node, value);
  if (node) return replace(source, node, value);
  const depth = key.findIndex((_, at) => !nodeAt(at + 1));
  const nested = key.slice(depth + 1).reduceRight((inner, name) => ({ [name]: inner }), value);
  return addChild(source, nodeAt(depth) ?? root, nested, key[depth]);
}

function editList(source: Source, list: Node, wanted: unknown[]): string {
  const items = list.children ?? [];
  if (wanted.length > items.length) return addChild(source, list, wanted.at(-1));
  const at = items.findIndex((item, index) => !isDeepStrictEqual(structuredClone(getNodeValue(item)), wanted[index]));
  const item = items[at];
  if (!item) return source.text;
  return wanted.length < items.length ? removeChild(source.text, item) : replace(source, item, wanted[at]);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

const layOut = ({ eol, step }: Source, value: unknown, indent: string) =>
  JSON.stringify(value, null, step).replaceAll('\n', eol + indent);

function replace(source: Source, node: Node, value: unknown): string {
  const { text } = source;
  visit(text.slice(node.offset, endOf(node)), {
    onComment() {
      throw new Error('A comment inside the old value would be lost.');
    },
  });
  return splice(text, node.offset, endOf(node), layOut(source, value, indentAt(text, node.offset)));
}

function addChild(source: Source, parent: Node, value: unknown, name?: string): string {
  const { text, eol, step } = source;
  const [start, last] = [parent.offset + 1, parent.children?.at(-1)];
  const inside = text.slice(start, endOf(parent) - 1);
  const outer = indentAt(text, parent.offset);
  const label = name === undefined ? '' : `${JSON.stringify(name)}: `;
  const isOneLine = inside !== '' && !inside.includes('\n');
  const child = isOneLine
    ? ` ${label}${JSON.stringify(value)}`
    : `${eol}${outer}${step}${label}${layOut(source, value, outer + step)}`;
  if (!last) return splice(text, start, start, inside === '' ? child + eol + outer : child);
  // After the last key, ours would come between that and its comment.
  const goesFirst = name !== undefined && /^[ \t,]*\/[/*]/.test(text.slice(endOf(last)));
  return goesFirst ? splice(text, start, start, `${child},`) : splice(text, endOf(last), endOf(last), `,${child}`);
}

/** With the space before it and one comma. Comments around it stay. */
function removeChild(text: string, child: Node): string {
  const { offset = 0, length = 0, children = [] } = child.parent ?? {};
  const previous = children[children.indexOf(child) - 1];
  const gapStart = previous ? endOf(previous) : offset + 1;
  const gap = text.slice(gapStart, child.offset).trimEnd();
  // Without its line break, a comment would swallow the rest of the child's line.
  const keepsBreak = gap.split('\n').at(-1)?.includes('//') && !/^[ \t]*\r?\n/.test(text.slice(endOf(child)));
  const rest = splice(text, keepsBreak ? child.offset : gapStart + gap.length, endOf(child));
  const removed = text.length - rest.length;
  const scanner = createScanner(rest, true);
  scanner.setPosition(gapStart);
  scanner.scan();
  const comma = scanner.getTokenOffset();
  if (rest[comma] === ',') return splice(rest, comma, comma + 1);
  // An empty table or list was opened to hold it.
  const close = offset + length - 1 - removed;
  return /^\s*\n\s*$/.test(rest.slice(offset + 1, close)) ? splice(rest, offset + 1, close) : rest;
}
