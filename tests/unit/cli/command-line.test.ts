import { parseArguments } from '@adv-review/cli/command-line';
import ask from '@adv-review/cli/commands/ask';
import cancel from '@adv-review/cli/commands/cancel';
import hook from '@adv-review/cli/commands/hook';
import install from '@adv-review/cli/commands/install';
import review from '@adv-review/cli/commands/review';
import status from '@adv-review/cli/commands/status';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const read = (command, args) => parseArguments(args, command).readOptions(command);

test.for(
  [
    [review, '', {}],
    [
      review,
      '--focus 007 --commit 1234567 --pr 042 --base 1.10',
      { focus: '007', commit: '1234567', pr: '042', base: '1.10' },
    ],
    [review, '--focus --help --followup --', { focus: '--help', followup: '--' }],
    [review, '--focus="a" --base=', { focus: '"a"', base: '' }],
    [review, '--max-calls 3 --panel 2 --fail-on P2', { maxCalls: 3, panel: 2, failOn: 'P2' }],
    [review, '--panel all --timeout 90', { panel: 'all', timeout: '90' }],
    [review, '--path -a.md --path b c.diff', { path: ['-a.md', 'b'], file: 'c.diff' }],
    [review, '--with a,b --author c --with d', { with: ['a,b', 'd'], author: ['c'] }],
    [review, '--fresh false --fresh', { fresh: true, file: 'false' }],
    [review, 'help', { file: 'help' }],
    [review, '-', { file: '-' }],
    [review, '-- --json', { file: '--json' }],
    [ask, '1e3 --best-of 2', { text: '1e3', bestOf: 2 }],
    [install, 'codex --gate stop claude', { hosts: ['codex', 'claude'], gate: ['stop'] }],
    [hook, 'pre-push --strict origin a b', { gate: 'pre-push', strict: true, remote: 'origin', rest: ['a', 'b'] }],
  ].map(([command, line, options]) => ({ command, line, options })),
)('$line is read as it was typed', ({ command, line, options }) => {
  expect(read(command, line.split(' ').filter(Boolean))).toEqual(options);
});

test.for(
  [
    [review, '--efort high', 'Unknown flag "--efort". Did you mean --effort?'],
    [review, '--no-fresh', 'Unknown flag "--no-fresh". See: adv-review review --help'],
    [review, '--dryRun', 'Did you mean --dry-run?'],
    [review, '--text plan', 'Unknown flag "--text"'],
    [review, '--file plan.md', 'Unknown flag "--file"'],
    [review, '--constructor', 'Unknown flag "--constructor"'],
    [review, '-x', 'Unknown flag "-x"'],
    [review, '--focus', '--focus needs a value.'],
    [review, '--staged=false', '--staged takes no value.'],
    [review, '--base a --base b', '--base was given more than once.'],
    [review, 'two words', 'Unexpected argument "words". Put text in quotes.'],
    [
      review,
      '--stance standrd',
      '--stance: expected one of adversarial, standard, got "standrd". Did you mean standard?',
    ],
    [review, '--max-calls 1.5', '--max-calls: expected a whole number.'],
    [review, '--panel two', '--panel: expected a number of vendors, or all.'],
    [ask, 'Q --format sarif', '--format: expected one of text, markdown, json'],
    [status, '--limit 0', '--limit: expected 1 or more.'],
    [install, '--gate sotp', 'Did you mean stop?'],
    [hook, 'sotp', 'The gate: expected one of stop, plan, pre-push'],
    [cancel, '--json', 'Give the id: adv-review cancel <id>'],
  ].map(([command, line, message]) => ({ command, line, message })),
)('$line is refused', ({ command, line, message }) => {
  expect(() => read(command, line.split(' '))).toThrow(message);
});

test('any text stays as it is, as a value and after --', () => {
  const piece = fc.constantFrom(...'-="\' \n.0', '--', 'help', 'true', '--json', '0x1');
  const property = fc.property(fc.string({ unit: piece, maxLength: 4 }), (text) => {
    const args = ['--focus', text, `--followup=${text}`, '--path', text, '--', text];
    expect(read(review, args)).toEqual({ focus: text, followup: text, path: [text], file: text });
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
