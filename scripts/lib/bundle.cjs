const { existsSync, renameSync } = require('node:fs');
const { createRequire } = require('node:module');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');

/** Builds in `workFolder` and then moves the result to dist/, so nobody ever loads half of it. */
async function bundle(root, workFolder, { types }) {
  const cli = join(root, 'packages', 'cli');
  const tsdown = createRequire(join(cli, 'package.json')).resolve('tsdown');
  const { build } = await import(pathToFileURL(tsdown));
  const outDir = join(workFolder, 'dist');
  await build({ cwd: cli, outDir, logLevel: 'warn', ...(!types && { filter: 'code' }) });

  const dist = join(root, 'dist');
  if (existsSync(dist)) renameSync(dist, join(workFolder, 'previous'));
  renameSync(outDir, dist);
}

module.exports = { bundle };
