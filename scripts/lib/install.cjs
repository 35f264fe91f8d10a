const { spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const { existsSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const PNPM = 'pnpm@12.31.0';
/** Set for pnpm, which runs our `prepare` script in its turn. */
const INSTALLING = 'ADV_REVIEW_INSTALLING';
// An outer npm hands its flags down as variables, and these would misdirect the inner npx.
const OUTER_FLAGS = /^npm_config_(global|location|package|call|dry_run|omit|ignore_scripts)$/i;

/** Installs what the build needs. The test tools, 1 GB with the vendors' CLIs, come only when asked for. */
function install(root, { tests }) {
  const has = (...path) => existsSync(join(root, ...path));
  // A contributor's full install is kept whole and current.
  const everything = tests || has('tests', 'node_modules');
  const lockfile = createHash('sha256')
    .update(readFileSync(join(root, 'pnpm-lock.yaml')))
    .digest('hex');
  const wanted = `${lockfile} ${everything ? 'everything' : 'build'}`;
  const stamp = join(root, 'node_modules', '.adv-review-installed');
  const present = has('packages/cli/node_modules/tsdown') && (!everything || has('tests/node_modules/vitest'));
  if (present && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;

  if (!present) console.error(`adv-review: installing the ${everything ? 'build and test' : 'build'} tools`);
  const args = ['--yes', PNPM, 'install', '--frozen-lockfile', ...(everything ? [] : ['--filter=@adv-review/cli...'])];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_FLAGS.test(name)));
  const options = { cwd: root, env: { ...env, [INSTALLING]: '1' }, stdio: ['ignore', 'pipe', 'pipe'] };
  // On Windows npx is a batch file, which only a shell can start.
  const { status, error, stdout, stderr } = spawnSync(`npx ${args.join(' ')}`, { ...options, shell: true });
  if (status !== 0) throw new Error(`\`npx ${args.join(' ')}\` failed in ${root}:\n${error ?? `${stdout}${stderr}`}`);
  writeFileSync(stamp, wanted);
}

module.exports = { install, INSTALLING };
