import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../support/index.ts';

const pages = (...patterns) => globSync(patterns.map((pattern) => join(CHECKOUT, pattern)));
const read = (path) => readFileSync(path, 'utf8');
const prose = (path) => read(path).replace(/```.*?```/gs, '');
const anchorsOf = (path) =>
  [...prose(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link between pages leads to a page and a heading', () => {
  const broken = pages('*.md', 'references/**/*.md', 'contributing/**/*.md').flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the users' pages hold at most 12,000 words", () => {
  const words = pages('README.md', 'references/**/*.md').flatMap((page) => read(page).match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(12_000);
});
