// The review step of action.yml. Inputs arrive as variables and leave as arguments, so no shell reads them.
const { spawnSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { appendFileSync, mkdtempSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const CLI = join(__dirname, '..', 'bin', 'adv-review.cjs');
/** GitHub drops a summary of more than 1 MiB. */
const SUMMARY_BYTES = 1_000_000;

const input = (name) => process.env[`INPUT_${name.replaceAll('-', '_').toUpperCase()}`]?.trim() ?? '';
const flags = (...names) => names.filter(input).map((name) => `--${name}=${input(name)}`);

function annotate(level, message) {
  console.log(`::${level} title=adv-review::${message.trim().replace(/[%\r\n]/g, encodeURIComponent)}`);
}

function toggle(name) {
  if (!/^(true|false)$/i.test(input(name))) throw new Error(`The input ${name} must be true or false.`);
  return input(name).toLowerCase() === 'true';
}

function environment() {
  const { host, origin } = new URL(process.env.GITHUB_SERVER_URL);
  const count = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return {
    ...process.env,
    ADVERSARIAL_REVIEW_API_BASE_URL: input('base-url'),
    ADVERSARIAL_REVIEW_API_MODEL: input('model'),
    ...(input('api-key') && { ADVERSARIAL_REVIEW_API_KEY_VARIABLE: 'INPUT_API_KEY' }),
    GH_HOST: host,
    GH_REPO: process.env.GITHUB_REPOSITORY,
    [/(^github|\.ghe)\.com$/.test(host) ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN']: input('github-token'),
    // A sparse checkout fetches files as they are read, also in a review of `base`.
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: `credential.${origin}.helper`,
    [`GIT_CONFIG_VALUE_${count}`]: '!gh auth git-credential',
  };
}

function run(args, stderr = 'pipe') {
  const options = { env: environment(), stdio: ['ignore', 'pipe', stderr], encoding: 'utf8', maxBuffer: 2 ** 28 };
  return spawnSync(process.execPath, [CLI, ...args], options);
}

function review(posts) {
  const target = input('base') ? flags('base') : flags('pr');
  if (target.length === 0) throw new Error('This event has no pull request. Set the input pr or base.');
  const options = [
    ...flags('author', 'focus', 'effort', 'max-calls', 'fail-on'),
    ...eventHead(),
    ...(posts ? ['--post'] : []),
  ];
  // The log quotes models and file names, which must not pass for commands to the runner.
  const resume = randomUUID();
  console.log(`::stop-commands::${resume}`);
  const { status, stdout } = run(['ci', '--json', '--host=unknown', '--with=api', ...target, ...options], 1);
  console.log(`::${resume}::`);
  if (!stdout) throw new Error('The review did not start. The log says why.');
  return { exitCode: status ?? 1, result: JSON.parse(stdout) };
}

function eventPull() {
  const path = process.env.GITHUB_EVENT_PATH;
  return path ? JSON.parse(readFileSync(path, 'utf8')).pull_request : undefined;
}

/** The job's outcome is shown on the event's commit, unless the input names another pull request. */
function eventHead() {
  const pull = eventPull();
  const number = /(?:^#?|\/pull\/)(\d+)/.exec(input('pr'))?.[1];
  return pull && pull.number === Number(number) ? [`--head=${pull.head.sha}`] : [];
}

/** Why an input that is taken from a secret may have come empty. */
function withheldSecrets() {
  const { GITHUB_ACTOR, GITHUB_EVENT_NAME, GITHUB_REPOSITORY } = process.env;
  const empty = ['api-key', 'base-url', 'model'].find((name) => !input(name));
  if (!empty) return undefined;
  if (GITHUB_ACTOR === 'dependabot[bot]') {
    return `The input ${empty} is empty: jobs that Dependabot starts get no Actions secrets. Add a secret of the same name under Settings, Secrets and variables, Dependabot.`;
  }
  const head = GITHUB_EVENT_NAME !== 'pull_request_target' && eventPull()?.head;
  if (!head || head.repo?.full_name === GITHUB_REPOSITORY) return undefined;
  return `The input ${empty} is empty: jobs for a pull request from a fork get no secrets.`;
}

/** Where the upload goes: to the commit that was reviewed, which for a pull request is not the one checked out. */
function destination({ pr }) {
  if (pr) return { ref: `refs/pull/${pr.number}/head`, sha: pr.head };
  const { GITHUB_REF: ref = '', GITHUB_SHA } = process.env;
  const sha = spawnSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).stdout.trim();
  return { ref: sha === GITHUB_SHA ? ref : ref.replace(/^(refs\/pull\/\d+)\/merge$/, '$1/head'), sha };
}

/** Indented, the file names are a code block. */
const exemption = ({ error }) => `## NOT REVIEWED · only skipped files changed\n\n${error.replace(/^/gm, '    ')}\n`;

function main() {
  const [posts, uploads] = [toggle('post'), toggle('sarif')];
  const { exitCode, result } = review(posts);
  const { id, verdict } = result;
  const isExempt = exitCode === 0 && result.errorCode === 'all-skipped';
  const status = isExempt ? 'skipped' : result.status;
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP, 'adv-review-'));
  const outputs = { status, verdict: verdict ?? '', 'exit-code': exitCode, result: join(folder, 'result.json') };
  writeFileSync(outputs.result, JSON.stringify(result, null, 2));

  const report = Buffer.from(isExempt ? exemption(result) : require('../dist/index.cjs').renderMarkdown(result));
  const cut = report.length > SUMMARY_BYTES ? '\n\nThe rest is in the output `result`.\n' : '';
  const withheld = !isExempt && !verdict && withheldSecrets();
  const cause = withheld ? `\n${withheld}\n` : '';
  appendFileSync(process.env.GITHUB_STEP_SUMMARY, `${report.subarray(0, SUMMARY_BYTES)}${cut}${cause}`);

  // GitHub counts the SARIF of an incomplete run as a failed upload, and would close alerts if it claimed success.
  const sarif = uploads && status === 'reviewed' && run(['result', id, '--format=sarif']);
  if (sarif && sarif.status !== 1) {
    outputs.sarif = join(folder, 'result.sarif');
    writeFileSync(outputs.sarif, sarif.stdout);
    // upload-sarif heeds `sha` only where git finds no repository. An empty `.git` hides any that lies above.
    writeFileSync(join(folder, '.git'), '');
    Object.assign(outputs, destination(result), { 'checkout-path': folder });
  } else if (sarif) annotate('warning', `There is no SARIF to upload. ${sarif.stderr}`);

  for (const [name, value] of Object.entries(outputs)) appendFileSync(process.env.GITHUB_OUTPUT, `${name}=${value}\n`);
  const why = status === 'reviewed' ? 'A finding blocks this change' : `The review is ${status}`;
  if (exitCode !== 0) annotate('error', result.error ?? `${why}. See the job summary.`);
  if (withheld) annotate('error', withheld);
  if (isExempt) annotate('notice', result.error);
  return exitCode;
}

try {
  process.exitCode = main();
} catch (error) {
  annotate('error', error.message);
  process.exitCode = 1;
}
