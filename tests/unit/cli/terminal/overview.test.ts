import { readdirSync } from 'node:fs';
import { loadTasks } from '@adv-review/cli/program';
import { renderOverview } from '@adv-review/cli/terminal/overview';
import { expect, test } from 'vitest';

const tasks = await loadTasks();

test('--help lists every command once, under its task, on one line of 80 columns', () => {
  const help = renderOverview(tasks, { columns: 80, color: false, links: false });
  const files = readdirSync(new URL('../../../../packages/cli/src/commands', import.meta.url));
  for (const file of files) expect(help.split(`\n  ${file.replace('.ts', '')} `), file).toHaveLength(2);
  expect(help).toMatch(/\n\nReview your work\n {2}review .*\n {2}check /);
  expect(help).toMatch(/\n\nSet up\n {2}doctor /);
  expect(help.split('\n').filter((line) => line.length > 80 || line.startsWith('   '))).toEqual([]);
});
