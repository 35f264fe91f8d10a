import type { Hit } from './span.ts';

interface Node {
  next: Map<number, Node>;
  /** Where matching goes on when the next character does not fit. */
  fallback?: Node;
  /** The longest value that ends here. */
  match?: { length: number; kind: string };
}

/** Every place where one of the values stands, in one pass however many there are (Aho-Corasick). */
export function findRepeats(text: string, kindByValue: ReadonlyMap<string, string>): Hit[] {
  const root = buildTrie(kindByValue);
  const hits: Hit[] = [];
  let node = root;
  for (let index = 0; index < text.length; index++) {
    node = step(node, text.charCodeAt(index)) ?? root;
    if (node.match) hits.push({ start: index + 1 - node.match.length, end: index + 1, kind: node.match.kind });
  }
  return hits;
}

function step(from: Node | undefined, code: number): Node | undefined {
  for (let node = from; node; node = node.fallback) {
    const next = node.next.get(code);
    if (next) return next;
  }
  return undefined;
}

function buildTrie(kindByValue: ReadonlyMap<string, string>): Node {
  const root: Node = { next: new Map() };
  for (const [value, kind] of kindByValue) {
    let node = root;
    for (let index = 0; index < value.length; index++) {
      const child = node.next.get(value.charCodeAt(index)) ?? { next: new Map() };
      node.next.set(value.charCodeAt(index), child);
      node = child;
    }
    node.match = { length: value.length, kind };
  }
  const queue = [root];
  for (const node of queue) {
    for (const [code, child] of node.next) {
      child.fallback = step(node.fallback, code) ?? root;
      child.match ??= child.fallback.match;
      queue.push(child);
    }
  }
  return root;
}
