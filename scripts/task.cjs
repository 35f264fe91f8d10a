// Runs one of the package's npm scripts. Further arguments go to its last step.
const { spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const root = dirname(__dirname);
const tests = join(root, 'tests');
// Newer than the product needs: Pi requires it, and it runs TypeScript as it is.
const testNode = join(tests, 'node_modules', 'node', 'bin', 'node');
const [task, ...extra] = process.argv.slice(2);

function run(node, args, cwd = root) {
  const env = { ...process.env, ADV_REVIEW_TEST_NODE: process.execPath };
  const { status, error } = spawnSync(node, args, { cwd, env, stdio: 'inherit' });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

// The shims in node_modules/.bin would need a shell on Windows.
function tool(packageName, command, args, cwd) {
  const folder = join(tests, 'node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  console.error(`> ${[command, ...args].join(' ')}`);
  run(testNode, [join(folder, bin[command] ?? bin), ...args], cwd);
}

const build = (...flags) => run(process.execPath, [join(__dirname, 'build.cjs'), '--tests', ...flags]);

const SOURCE = ['adapters/src', 'packages/core/src', 'packages/cli/src', 'packages/mcp/src'];
const layers = () => tool('dependency-cruiser', 'depcruise', SOURCE);

function check() {
  build('--types');
  tool('@biomejs/biome', 'biome', ['check', '--error-on-warnings', '.']);
  tool('typescript', 'tsc', ['-p', '.']);
  tool('typescript', 'tsc', ['-p', 'tests']);
  layers();
  tool('knip', 'knip', ['--no-progress']);
  tool('publint', 'publint', ['--strict', '--pack', 'npm']);
}

function program(name) {
  build();
  const rawImports = join(__dirname, 'lib', 'raw-imports.cjs');
  run(testNode, ['--conditions=adv-review-tests', `--require=${rawImports}`, join(tests, name, 'main.ts'), ...extra]);
}

const TASKS = {
  check,
  layers,
  test() {
    check();
    tool('vitest', 'vitest', ['run', ...extra], tests);
  },
  slow() {
    build();
    tool('vitest', 'vitest', ['run', '--config', 'slow/vitest.config.ts', ...extra], tests);
  },
  demo: program,
  bench: program,
  soak: program,
};

if (Object.hasOwn(TASKS, task)) TASKS[task](task);
else {
  console.error(`Unknown task "${task}". Choose from: ${Object.keys(TASKS).join(', ')}.`);
  process.exitCode = 1;
}
