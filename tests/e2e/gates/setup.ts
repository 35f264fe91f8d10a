import { chmodSync, readFileSync } from 'node:fs';
import { runAgentGate, runPushGate } from '@adv-review/core';
import { addApi, createWorld, reviewOf } from '../../support/index.ts';
import { CLI } from '../../support/world/programs.ts';

/** Reports a P1 for each added line that says BUG, and takes earlier findings for fixed once a line says `mended`. */
export const bugFinder = ({ prompt }) => {
  const added = prompt.split('\n').filter((line) => /^\s*\d*\s*\+/.test(line));
  const words = [...new Set(added.flatMap((line) => line.match(/(?<=BUG )\w+/g) ?? []))];
  const findings = words.map((word) => ({
    title: word,
    file: `${word}.js`,
    line: 1,
    quote: `BUG ${word}`,
    problem: word,
  }));
  const earlier = prompt.includes('mended') ? (prompt.match(/\bf[a-z0-9]{7}\b/g) ?? []) : [];
  const prior = earlier.map((id) => ({ id, state: 'fixed', reason: 'Mended.' }));
  return { answer: reviewOf(prompt, findings, { prior }) };
};

/** A repository with one commit, and a reviewer whose script a test can swap. */
export async function gateWorld(options = {}) {
  const world = await createWorld({ ...options, env: { ADVERSARIAL_REVIEW_HOST: undefined, ...options.env } });
  const partner = { script: bugFinder };
  const model = await addApi(world, (request) => partner.script(request), 'deepseek-chat');
  world.commit({ 'base.js': 'committed_before\n' });

  /** Runs a hook as a host would. `sent` is what reached the reviewer meanwhile. */
  const hook = async (gate, payload = {}, flags = [], run = {}) => {
    const before = model.calls.length;
    const input = JSON.stringify({ cwd: world.project, session_id: 'one', stop_hook_active: false, ...payload });
    const { exitCode, stdout, stderr } = await world.run(['hook', gate, '--host', 'claude', ...flags], {
      input,
      cwd: '~/',
      ...run,
    });
    if (exitCode !== 0) throw new Error(`The hook exited with ${exitCode}: ${stderr}`);
    const sent = model.calls
      .slice(before)
      .map(({ prompt }) => prompt)
      .join('\n');
    return { ...JSON.parse(stdout || '{}'), sent };
  };
  const stop = (payload?, flags?, run?) => hook('stop', payload, flags, run);
  return { world, partner, model, hook, stop };
}

/** The same with a remote that has `main`, and `adv-review` on the PATH. `sent` is the work in each call. */
export async function remoteWorld(options = {}) {
  const made = await gateWorld(options);
  const { world, model } = made;
  world.addExecutable('adv-review', ['node', CLI]);
  world.git('init', '--bare', '../remote.git');
  world.git('remote', 'add', 'origin', world.path('../remote.git'));
  world.git('push', '--set-upstream', 'origin', 'main');
  const push = async (args, cwd = '.', remote = 'origin') => {
    const before = model.calls.length;
    const { exitCode, stderr } = await world.exec('git', `push ${remote} ${args}`.trim().split(/ +/), { cwd });
    return { exitCode, stderr, sent: model.calls.slice(before).map(({ prompt }) => prompt.match(/\w+_work/g)?.join()) };
  };
  const writeScript = (path, text) => {
    world.write({ [path]: text });
    chmodSync(world.path(path), 0o755);
  };
  return { ...made, push, writeScript, read: (path) => readFileSync(world.path(path), 'utf8') };
}

/** The same with the pre-push gate installed, beside the user's `hook` if there is one. */
export async function pushWorld(hookPath?, hook?, ...flags) {
  const made = await remoteWorld();
  const { world, writeScript } = made;
  if (hookPath) writeScript(hookPath, hook);
  if (hookPath && !hookPath.startsWith('.git/')) {
    world.commit();
    world.git('push');
    world.git('config', 'core.hooksPath', hookPath.split('/')[0]);
  }
  const { exitCode, stdout } = await world.run(['install', '--gate', 'pre-push', ...flags]);
  if (exitCode !== 0) throw new Error(stdout);
  return made;
}

export const TOKEN = ['ghp', 'q7Lm2Xv9Kd4Rt8Yb1Nc6Wz3Hs5Jf0PaEuGiO'].join('_');
export const idIn = (text) => /P\d\b.*?\b(f[b-df-hj-np-tv-z2-9]{7})\b/.exec(text)[1];
export const SILENT = { sent: '' };
export const QUOTA = () => ({
  status: 429,
  body: { error: { code: 'insufficient_quota', message: 'You exceeded your current quota.' } },
});

/** The gates and commands as calls in this process, which cost a fraction of the CLI's. `sent` is the work in each prompt. */
export function inProcess({ world, model }) {
  const at = (folder = '.') => ({ env: world.env, cwd: world.path(folder) });
  const watching = async (run) => {
    const before = model.calls.length;
    const answer = await run();
    const prompts = model.calls.slice(before).map(({ prompt }) => prompt);
    return { ...answer, calls: prompts.length, sent: (prompts.join('\n').match(/(?<=^\d+\+)\w+_work/gm) ?? []).sort() };
  };
  const hook = (gate, payload, folder?) => {
    const input = JSON.stringify({ cwd: at(folder).cwd, session_id: 'one', stop_hook_active: false, ...payload });
    return watching(async () => (await runAgentGate(gate, Promise.resolve(input), { host: 'claude' }, at(folder)))[0]);
  };
  /** Asks the gate about a push to `origin`, without making it. */
  const mayPush = (branch, to = branch) => {
    const idOf = (ref) => world.git('for-each-ref', '--format=%(objectname)', ref) || '0'.repeat(40);
    const local = `refs/heads/${branch}`;
    const line = `${local} ${idOf(local)} refs/heads/${to} ${idOf(`refs/remotes/origin/${to}`)}\n`;
    return watching(() => runPushGate({ remote: 'origin', readInput: async () => line, isPiped: true }, {}, at()));
  };
  return { at, hook, stop: (folder?) => hook('stop', {}, folder), mayPush };
}
