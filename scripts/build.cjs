// Installs what is missing and builds dist/. It needs only Node and npm, and writes nothing to stdout.
//   --if-missing  leave an existing build alone
//   --types       also write the library's declarations, which takes several times as long
//   --tests       also install the test tools
const { existsSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { parseArgs } = require('node:util');
const { bundle } = require('./lib/bundle.cjs');
const { undoLinkToTemporaryClone } = require('./lib/global-link.cjs');
const { install, INSTALLING } = require('./lib/install.cjs');
const { withLock } = require('./lib/lock.cjs');

const root = dirname(__dirname);

async function main() {
  const flag = { type: 'boolean' };
  const { values: flags } = parseArgs({ options: { 'if-missing': flag, types: flag, tests: flag } });
  const { npm_lifecycle_event: event, npm_config_user_agent: agent = '' } = process.env;
  if (process.env[INSTALLING]) return;
  undoLinkToTemporaryClone(root);

  // A contributor's own `pnpm install` has just installed everything, and has no use for declarations.
  const afterPnpmInstall = event === 'prepare' && agent.startsWith('pnpm/');
  const types = flags.types && !afterPnpmInstall;
  const done = () => flags['if-missing'] && existsSync(join(root, 'dist', types ? 'index.d.cts' : 'cli.cjs'));
  if (done()) return;
  await withLock(root, async (workFolder) => {
    if (done()) return;
    if (!afterPnpmInstall) install(root, flags);
    await bundle(root, workFolder, { types });
  });
}

main().catch((error) => {
  console.error(`adv-review: the build failed. ${error.message}`);
  process.exitCode = 1;
});
