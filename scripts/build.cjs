const { execFileSync } = require('node:child_process');
const { join } = require('node:path');

const cli = join(__dirname, '..', 'packages', 'cli');
execFileSync(process.execPath, [join(cli, 'node_modules', 'tsdown', 'dist', 'run.mjs')], {
  cwd: cli,
  stdio: ['ignore', 2, 2],
});
