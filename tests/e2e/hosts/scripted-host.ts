import { createWorld, reviewer } from '../../support/index.ts';

const BUGGY = { 'cart.js': 'const total = price - count;\nconst label = user.name;\nsave(cart);\n' };
const at = (line, title) => ({
  severity: 'P1',
  title,
  file: 'cart.js',
  line,
  quote: BUGGY['cart.js'].split('\n')[line - 1],
});
const SHARED = at(1, 'The total subtracts the count from the price');
export const PARTNER_FINDINGS = [SHARED, at(2, 'A guest has no name, so the label throws')];
export const HOST_FINDINGS = JSON.stringify([SHARED, at(3, 'Nobody awaits the write to storage')]);
export const TAGS =
  /\[cross-validated\].*\[external-only\].*\[host-only\]|\[cross-validated\].*\[host-only\].*\[external-only\]/s;

/** How a user starts each host headless, and calls the skill in it. */
export const SESSIONS = {
  claude: ['-p', '/adversarial-review:adversarial-review my changes'],
  codex: ['exec', '--sandbox', 'workspace-write', '$adversarial-review my changes'],
  grok: ['--always-approve', '-p', '/adversarial-review my changes'],
  pi: ['--model', 'deepseek/deepseek', '-p', '/skill:adversarial-review my changes'],
  copilot: ['-p', '/adversarial-review my changes'],
  gemini: ['-p', 'Use the adversarial-review skill on my changes'],
  opencode: ['run', '--command', 'adversarial-review', 'my changes'],
};

export const NEVER_APPROVED = 'dismiss prove fix apply post ci request-copilot ask install uninstall purge mcp'.split(
  ' ',
);

/** A project with a change to review, where nothing tells adv-review who the host is. */
export async function hostWorld(scripts, options = {}) {
  const world = await createWorld({ scripts, ...options, env: { ADVERSARIAL_REVIEW_HOST: undefined, ...options.env } });
  world.commit({ 'cart.js': '' });
  world.write(BUGGY);
  return world;
}

export const partner = reviewer(PARTNER_FINDINGS);

/** The commands in a skill's `sh` blocks. */
export function commandsIn(skill) {
  return [...skill.matchAll(/```sh\n(.*?)```/gs)].flatMap(([, block]) => block.trim().split(/\n\s*/));
}

/** The skill's command that holds `part`, with its capital-letter placeholders filled in. */
export function commandFor(skill, part, values = {}) {
  const command = commandsIn(skill).find((each) => each.includes(part) && /adv-review/.test(each));
  if (!command) throw new Error(`The skill that was sent shows no command with ${part}.`);
  return command.replace(/(?<=[ '=])[A-Z]+(?=[ '=]|$)/g, (name) => values[name] ?? name);
}

/**
 * A model that plays a generator: each step that it yields is answered with the tool's output. The generator is given
 * everything that the host sent first and a way to its `latest` request, and what it returns, or throws, is the model's last message.
 */
export function playing(play) {
  let game: Generator | undefined;
  let latest: object;
  return (request) => {
    latest = request;
    // OpenCode asks for a title.
    if (request.tools.length === 0) return { text: 'A title' };
    game ??= play(request.text, { ...request, latest: () => latest });
    try {
      const { done, value } = game.next(request.toolResults.at(-1));
      return done ? { text: value } : value;
    } catch (error) {
      return { text: `${error}` };
    }
  };
}

/** Runs a command to its end, waiting as the skill says when the host hands back control early. */
export function* shell(command) {
  let output = yield { shell: command };
  for (;;) {
    const session = /"session_id":\s*(\d+)/.exec(output)?.[1];
    const task = /<task-id>(.+?)</.exec(output)?.[1];
    const poll = `text(await tools.write_stdin({ session_id: ${session}, chars: '', yield_time_ms: 9000 }))`;
    if (session) output = yield { tool: 'exec', input: poll };
    else if (task)
      return yield { tool: 'get_command_or_subagent_output', input: { task_ids: [task], timeout_ms: 120_000 } };
    // Codex's code mode prints the result as JSON.
    else return /^\{.*"output".*\}$/m.test(output) ? JSON.parse(/^\{.*\}$/m.exec(output)[0]).output : output;
  }
}

export function* start(skill, TARGET = '') {
  const brief = yield* shell(commandFor(skill, '--blind', { TARGET }));
  const [, RUN, FILE] = /cross-validate (\S+) (\S+findings\.json)/.exec(brief) ?? [];
  if (!RUN) throw new Error(brief);
  return { RUN, FILE };
}

export function* threeSteps(skill, { tools }) {
  const run = yield* start(skill);
  yield tools.some(({ name }) => name === 'Write')
    ? { tool: 'Write', input: { file_path: run.FILE, content: HOST_FINDINGS } }
    : { shell: `printf %s '${HOST_FINDINGS}' > ${run.FILE}` };
  return yield* shell(commandFor(skill, 'RUN FILE', run));
}

/** The skill's text. Two hosts leave it to the model to load it. */
export function* loadSkill(sent, { tools, latest }) {
  if (sent.includes('# Adversarial review')) return sent;
  if (tools.some(({ name }) => name === 'activate_skill'))
    return yield { tool: 'activate_skill', input: { name: 'adversarial-review' } };
  yield { tool: 'skill', input: { skill: 'adversarial-review' } };
  return latest().text;
}

/** What the host has told its model that it is. */
export const ownName = (sent) => /(?:<model name="|The exact model ID is )([^"\s]+)/.exec(sent)?.[1];

/** The steps in a host where the findings go in an argument, with every character that the skill says to escape. */
export function* stepsWithoutFile(sent, request) {
  const skill = yield* loadSkill(sent, request);
  const run = yield* start(skill, ownName(sent) ? `--author '${ownName(sent)}'` : '');
  const findings = HOST_FINDINGS.replace('storage', "the cart's `$(store)` => a; b | c").replace(
    /['`$>]/g,
    (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`,
  );
  return { skill, report: yield* shell(commandFor(skill, '--findings', { ...run, JSON: findings })) };
}

/** Who ran the newest review, and who answered. */
export async function lastRun(world) {
  const { host, status, independent, attempts } = (await world.run(['result', '--json'])).json;
  return { host, status, independent, reviewers: attempts.map((attempt) => attempt.reviewer) };
}

export const reviewed = (host, by) => ({ host, status: 'reviewed', independent: true, reviewers: [by] });

export const findingIds = (report) => [...report.matchAll(/`(f[a-z0-9]{7})`/g)].map(([, id]) => id);
