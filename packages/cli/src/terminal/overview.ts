import type { Task } from '../command.ts';
import { EXIT_CODES } from '../command-line.ts';
import type { Capabilities } from './capabilities.ts';
import { hanging, padded, wrap } from './layout.ts';
import { Pen } from './pen.ts';

const PURPOSE = "Has another vendor's model review a change, a pull request or a plan.";
const NAME_WIDTH = 17;

/** What `adv-review --help` prints. */
export function renderOverview(tasks: Task[], capabilities: Capabilities): string {
  const { bold, cyan } = new Pen(capabilities).ink;
  const columns = Math.max(capabilities.columns, 40);
  const row = (name: string, summary: string) =>
    hanging(`  ${cyan(padded(name, NAME_WIDTH))}`, wrap(summary, columns - NAME_WIDTH - 2));
  const groups = tasks.map(({ title, commands }) => [
    bold(title),
    ...commands.flatMap(({ usage, summary }) => row(usage.replace(/ .*/, ''), summary)),
  ]);
  const more = [
    bold('More'),
    ...row('COMMAND --help', "Show a command's flags and examples"),
    ...row('completion', 'Print a completion script for bash or zsh'),
    ...row('--version', 'Print the version'),
  ];
  return [['Usage: adv-review COMMAND [flags]', ...wrap(PURPOSE, columns)], ...groups, more, wrap(EXIT_CODES, columns)]
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
