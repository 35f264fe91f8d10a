import { answerText, blockText, codeSpan, fenced, inlineText, webLink } from '@adv-review/core/report/escape';
import { clean } from '@adv-review/core/system/controls';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markupSoup } from './markup-soup.ts';
import { ofType, tokensOf } from './parse-markdown.ts';

const holds = (check) => fc.assert(fc.property(markupSoup, check), { seed: 7, numRuns: 600 });
const TEXT = ['paragraph', 'text', 'escape', 'codespan', 'space'];
const beyond = (allowed, markdown) => tokensOf(markdown).filter(({ type }) => !allowed.includes(type));
const letters = (text) => text.replace(/[\s`]/g, '');

test('inline text parses as text and code spans only, and loses no character', () => {
  holds((text) => {
    const markdown = inlineText(text);
    expect(beyond(TEXT, markdown)).toEqual([]);
    const shown = ofType(markdown, 'text', 'escape', 'codespan').map((token) => token.text);
    expect(letters(shown.join(''))).toBe(letters(clean(text)));
  });
});

test('block text adds only lists and code, and never swallows what follows', () => {
  holds((text) => {
    const found = beyond([...TEXT, 'list', 'list_item', 'code'], `${blockText(text)}\n\n# end`);
    expect(found.map(({ raw }) => raw)).toEqual(['# end']);
  });
});

test('an answer holds no HTML or image, and never swallows what follows', () => {
  holds((text) => {
    const markdown = `${answerText(text)}\n\n# end`;
    expect(ofType(markdown, 'html', 'image')).toEqual([]);
    expect(tokensOf(markdown).at(-2)).toMatchObject({ type: 'heading', text: 'end' });
  });
});

test('nothing breaks out of a code span or a fence', () => {
  holds((text) => {
    expect(tokensOf(`a ${codeSpan(text)} b`).map(({ type }) => type)).toEqual([
      'paragraph',
      'text',
      'codespan',
      'text',
    ]);
    expect(tokensOf(fenced(text, text)).map(({ type }) => type)).toEqual(['code']);
  });
});

test('the title or address of a source makes one link at most', () => {
  holds((text) => {
    const links = beyond(TEXT, webLink(`https://example.com/${text}`, text));
    expect(links).toMatchObject([{ type: 'link', href: expect.stringMatching(/^https:\/\/example\.com\//) }]);
  });
  expect(ofType(webLink('javascript:alert(1)', 'click'), 'link')).toEqual([]);
});

test.each([
  'Call `a[0] * <T>_x` when retry_count < 3 && items[i] >= 2 * n, in ~5 ms (C:\\Users\\me).',
  '--force is passed; a || b, x <= y, 100% of "it" & more!',
])('ordinary review prose needs no backslash: %s', (text) => {
  expect(inlineText(text)).toBe(text);
});

test('a tilde in a code span closes no strike-through', () => {
  expect(beyond(TEXT, inlineText('in ~5 ms, `<a@b.co>~`'))).toEqual([]);
});

test('lists and fenced code in a block stay as they were written', () => {
  const text = 'Steps:\n1. lock `a`\n   - then b\n\n```ts\nif (a < b) run<T>();\n```\n\nDone.';
  expect(blockText(text)).toBe(text);
});

test('an answer keeps its headings, emphasis, tables, links and code', () => {
  const text = '## A\n\n**b** [c](https://example.com) `Array<T>`\n\n| d | `e` |\n|---|---|\n| 1 | 2 |';
  expect(answerText(text)).toBe(text);
});

test('addresses, mentions and issue numbers become code, which GitHub leaves alone', () => {
  const spans = ofType(inlineText('Ask @octocat, see (https://example.com/a_b), org/repo#12 or GH-3.'), 'codespan');
  expect(spans.map(({ text }) => text)).toEqual(['@octocat', 'https://example.com/a_b', 'org/repo#12', 'GH-3']);
});

test('a fence cannot become a suggestion that GitHub offers to commit', () => {
  expect(ofType(blockText('```suggestion\nrm -rf\n```'), 'code')).toMatchObject([{ lang: '', text: 'rm -rf' }]);
});
