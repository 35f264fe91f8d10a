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
};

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
 * everything that the host sent first, and what it returns, or throws, is the model's last message.
 */
export function playing(play) {
  let game: Generator | undefined;
  return (request) => {
    game ??= play(request.text, request);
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

export function* start(skill) {
  const brief = yield* shell(commandFor(skill, '--blind', { TARGET: '' }));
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

/** Who ran the newest review, and who answered. */
export async function lastRun(world) {
  const { host, status, independent, attempts } = (await world.run(['result', '--json'])).json;
  return { host, status, independent, reviewers: attempts.map((attempt) => attempt.reviewer) };
}

export const reviewed = (host, by) => ({ host, status: 'reviewed', independent: true, reviewers: [by] });

export const findingIds = (report) => [...report.matchAll(/`(f[a-z0-9]{7})`/g)].map(([, id]) => id);
