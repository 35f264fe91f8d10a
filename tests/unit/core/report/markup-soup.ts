import fc from 'fast-check';

export const INGREDIENTS = [
  ...'`*_~#>-+=|:[]()!<&\\@.$ \t\n\r',
  ...['``', '```', '~~~', '**', '---', '===', '\n\n', '\r\n', '    ', '\n- ', '\n1. ', '\n# ', '\n> ', '\n```\n'],
  ...['a', 'word', '1', 'é', '漢字', '💸', '\u00a0', '\u2028', '\x1b[31m', '\x1b]8;;x\x07', '\u202e'],
  ...['<b>', '<img src=x>', '<!--', '<a@b.co>', '&#35;', '&lt;', '[a](b)', '![a](b)', '[a]: b', '[a]', '[^1]', '[x] '],
  ...['https://example.com/', 'www.example.com', 'me@example.com', '@octocat', '#12', '| a | b |\n|---|---|\n', '`a`'],
];

/** Text made of everything that Markdown or a terminal could take for an instruction. */
export const markupSoup = fc
  .array(fc.constantFrom(...INGREDIENTS), { maxLength: 14, size: 'max' })
  .map((parts) => parts.join(''));
