// The library words its advice for a shell. A client may have none.

const FLAGS =
  /(?<![\w-])--(against|artifact|author|base|best-of|blind|commit|depth|distinct|effort|findings|focus|followup|fresh|host|max-calls|panel|path|pr|research|restart|result|same|search|session|staged|stance|timeout|uncommitted|with)(?![\w-])/g;

/** One that no tool stands for keeps its flags, for the user to run. */
const SHELL_COMMAND = /(`(?:adv-review|gh|git) [^`]*`)/;

const COMMANDS: [RegExp, string][] = [
  [/(?:run: )?`?adv-review cross-validate (r[\w-]+)`?/g, 'call cross_validate with only {"id": "$1"}'],
  [/adv-review result (r[\w-]+) --wait 5m/g, 'job_status {"id": "$1"}'],
  [/Give it as an argument, or pipe it in/g, 'Give it as text'],
  [/Call again: call/g, 'Call'],
  [/run: adv-review doctor --live/g, 'call doctor with {"live": true}'],
  [/run: adv-review doctor/g, 'call doctor'],
  [/adv-review models lists/g, 'doctor lists'],
  [/Give an id; adv-review status lists them/g, 'Give an id, or the cwd that it was started in'],
  [/Name a file, or pipe text to `review -`/g, "Give the project's cwd, a file, or text"],
  [/as a file or with --findings/g, 'as findings'],
];

/** For our own sentences only: an error, a note or a fix. */
export function inToolTerms(sentence: string): string {
  return COMMANDS.reduce((text, [command, tool]) => text.replace(command, tool), sentence)
    .split(SHELL_COMMAND)
    .map((part, index) => (index % 2 ? part : part.replace(FLAGS, (_flag, name: string) => name.replace('-', '_'))))
    .join('');
}

/** The report's fixed sentences, which stand among the reviewer's own words. */
export function reportInToolTerms(markdown: string, id: string): string {
  return markdown
    .replace(`\`adv-review cross-validate ${id} --same A=B\``, 'cross_validate and `"same": [[A, B]]`')
    .replace('use `--distinct A=B`', 'use `"distinct": [[A, B]]`')
    .replace('say who wrote this with `--author`', 'say who wrote this with `author`')
    .replace('`--json` lists them all', 'the structured result lists them all');
}
