#!/usr/bin/env node
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const cli = join(__dirname, '..', 'dist', 'cli.cjs');

// A clone, or a plugin installed from git, has no bundle yet. Stdin and stdout belong to the command.
if (!existsSync(cli)) {
  console.error('adv-review: building for the first run');
  const build = [join(__dirname, '..', 'scripts', 'build.cjs'), '--if-missing'];
  const { status } = require('node:child_process').spawnSync(process.execPath, build, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}

require('node:module').enableCompileCache?.();
require(cli);
