import type { Hit } from './span.ts';

/** Every place where one of the values stands, in one pass however many there are (Aho-Corasick). */
export function findRepeats(text: string, kindByValue: ReadonlyMap<string, string>): Hit[] {
  const values = [...kindByValue.keys()];
  const trie = buildTrie(values);
  const hits: Hit[] = [];
  let node = 0;
  for (let index = 0; index < text.length; index++) {
    node = step(trie, node, text.charCodeAt(index));
    const value = trie.match[node] ? values[at(trie.match, node) - 1] : undefined;
    if (value) hits.push({ start: index + 1 - value.length, end: index + 1, kind: kindByValue.get(value) ?? '' });
  }
  return hits;
}

/** By node, with 0 for the root and for none. Arrays, since an object for each character would take gigabytes. */
interface Trie {
  code: Uint16Array;
  firstChild: Int32Array;
  sibling: Int32Array;
  /** Where matching goes on when the next character does not fit. */
  fallback: Int32Array;
  /** The longest value that ends here, counted from 1. */
  match: Int32Array;
}

const at = (array: Int32Array, node: number) => array[node] ?? 0;

function childOf(trie: Trie, node: number, code: number): number {
  let child = at(trie.firstChild, node);
  while (child && trie.code[child] !== code) child = at(trie.sibling, child);
  return child;
}

function step(trie: Trie, from: number, code: number): number {
  for (let node = from; ; node = at(trie.fallback, node)) {
    const child = childOf(trie, node, code);
    if (child || !node) return child;
  }
}

/** Grows all values one character at a time, so that each node's fallback, which is shorter, is there before it. */
function buildTrie(values: string[]): Trie {
  const size = values.reduce((sum, { length }) => sum + length, 1);
  const column = () => new Int32Array(size);
  const trie = {
    code: new Uint16Array(size),
    firstChild: column(),
    sibling: column(),
    fallback: column(),
    match: column(),
  };
  let growing = values.map((value, index) => ({ value, number: index + 1, node: 0 }));
  let count = 1;
  for (let depth = 0; growing.length > 0; depth++) {
    for (const tip of growing) {
      const code = tip.value.charCodeAt(depth);
      let child = childOf(trie, tip.node, code);
      if (!child) {
        child = count++;
        trie.fallback[child] = depth === 0 ? 0 : step(trie, at(trie.fallback, tip.node), code);
        trie.match[child] = at(trie.match, at(trie.fallback, child));
        trie.code[child] = code;
        trie.sibling[child] = at(trie.firstChild, tip.node);
        trie.firstChild[tip.node] = child;
      }
      tip.node = child;
      if (depth + 1 === tip.value.length) trie.match[child] = tip.number;
    }
    growing = growing.filter(({ value }) => value.length > depth + 1);
  }
  return trie;
}
