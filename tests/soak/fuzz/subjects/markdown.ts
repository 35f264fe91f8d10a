import assert from 'node:assert/strict';
import { answerText, blockText, codeSpan, fenced, inlineText, tableCell } from '@adv-review/core/report/escape';
import { clean } from '@adv-review/core/system/controls';
import { INGREDIENTS } from '../../../unit/core/report/markup-soup.ts';
import { ofType, tokensOf } from '../../../unit/core/report/parse-markdown.ts';
import { holds, soupOf, staysLinear } from '../check.ts';

const soup = soupOf(INGREDIENTS, 20);
const TEXT = ['paragraph', 'text', 'escape', 'codespan', 'space'];
const beyond = (allowed: string[], markdown: string) =>
  tokensOf(markdown).flatMap(({ type, raw }) => (allowed.includes(type) ? [] : raw));
const letters = (text: string) => text.replace(/[\s`]/g, '');

await holds('inline text stays text, and loses no character', soup, (text) => {
  const markdown = inlineText(text);
  assert.deepEqual(beyond(TEXT, markdown), []);
  assert.equal(
    letters(
      ofType(markdown, 'text', 'escape', 'codespan')
        .map((token) => token.text)
        .join(''),
    ),
    letters(clean(text)),
  );
});

await holds('block text adds only lists and code, and swallows nothing', soup, (text) => {
  assert.deepEqual(beyond([...TEXT, 'list', 'list_item', 'code'], `${blockText(text)}\n\n# end`), ['# end']);
});

await holds('an answer holds no HTML or image, and swallows nothing', soup, (text) => {
  const markdown = `${answerText(text)}\n\n# end`;
  assert.deepEqual(ofType(markdown, 'html', 'image'), []);
  assert.equal(tokensOf(markdown).at(-2)?.raw, '# end');
});

await holds('nothing breaks out of a code span or a fence', soup, (text) => {
  const types = (markdown: string) =>
    tokensOf(markdown)
      .map(({ type }) => type)
      .join();
  assert.equal(types(`a ${codeSpan(text)} b`), 'paragraph,text,codespan,text');
  assert.equal(types(fenced(text, text)), 'code');
});

await staysLinear('escaping', INGREDIENTS, (text) =>
  [blockText, answerText, tableCell, codeSpan, fenced].map((write) => write(text)),
);
