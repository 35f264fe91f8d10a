import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { CLI, createWorld, productNode } from '../support/index.ts';

/** Runs a program to its end, with less overhead than a world's own `exec`. A wrong exit code spoils the figure. */
export async function exec(world, program, args, { input = '', env = {}, exitCode = 0 } = {}) {
  const options = { cwd: world.project, env: { ...world.env, ...env }, stdio: ['pipe', 'ignore', 'pipe'] };
  const child = spawn(program, args, options);
  child.stdin.on('error', () => {}).end(input);
  const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  if (code !== exitCode) throw new Error(`${args.join(' ')} exited with ${code}: ${stderr.join('')}`);
  return stderr.join('');
}

export const node = (world, args, options?) => exec(world, productNode(), args, options);
export const cli = (world, args, options?) => node(world, [CLI, ...args], options);
export const bareNode = (world) => node(world, ['-e', '']);

export async function timed(job): Promise<number> {
  const started = performance.now();
  await job();
  return performance.now() - started;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The median time of each job, in ms. They take turns, so that a busy moment hits all alike; the first turn warms up. */
export async function race(jobs, turns = 21): Promise<Record<string, number>> {
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let turn = 0; turn <= turns; turn++) {
    for (const [name, job] of Object.entries(jobs)) times[name].push(await timed(job));
  }
  return Object.fromEntries(Object.entries(times).map(([name, [, ...rest]]) => [name, median(rest)]));
}

export const ms = (value) => `${Math.round(value)} ms`;
export const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
export const times = (value) => `${value.toFixed(value < 10 ? 2 : 1)}×`;

export function table(title, rows) {
  const [head] = rows;
  const lines = [head, head.map(() => '---'), ...rows.slice(1)].map((row) => `| ${row.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}

/** A repository under Claude Code, whose reviewer answers at once. */
export async function instantWorld() {
  const world = await createWorld({ env: { ADVERSARIAL_REVIEW_HOST: undefined, CLAUDECODE: '1' } });
  world.addExecutable('codex', [fileURLToPath(new URL('../support/fake-codex/instant.sh', import.meta.url))]);
  world.commit({ 'README.md': 'A project.\n' });
  return world;
}

/** Source files of about `bytesEach`, with the variety of real code. `salt` changes every line. */
export function sourceFiles(count, bytesEach, salt = 0) {
  const lines = [
    (n) => `export async function load${n}(client, options = {}) {`,
    (n) => `  const token = await client.session.refresh({ key: options.key, ttl: ${n} });`,
    (n) => `  if (!token) throw new Error(\`no session for user ${n}: \${options.name}\`);`,
    (n) => `  // See https://example.com/docs/${n} for the retry policy.`,
    (n) => `  return client.get('/api/v2/items', { page: ${n}, headers: { authorization: token } }); }`,
  ];
  const content = (file) => {
    let text = '';
    for (let row = 0; text.length < bytesEach; row++)
      text += `${lines[row % lines.length](salt * 1e7 + file * 997 + row)}\n`;
    return text;
  };
  return Object.fromEntries(
    Array.from({ length: count }, (_, file) => [`src/m${file % 60}/f${file}.js`, content(file)]),
  );
}
