import { addGitLab, BOT, SLUG } from '../../support/gitlab/index.ts';
import { reviewOf } from '../../support/index.ts';
import { setUp as setUpGitHub, withReviewer } from '../github/setup.ts';

export const UNAWAITED = {
  title: 'A gateway failure goes unnoticed',
  problem: 'The promise of send is dropped, so a declined card looks like a success.',
  file: 'refund.js',
  line: 4,
  quote: 'gateway.send(order.card, amount);',
};

/** A reviewer that finds `findings`, and says `state` of every open one. */
export const ruling =
  (state, findings = [], rest = {}) =>
  ({ prompt }) => {
    const prior = [...prompt.matchAll(/\{"id":"(\w+)","severity"/g)].map(([, id]) => ({ id, state, reason: 'So.' }));
    return { answer: reviewOf(prompt, findings, { prior, ...rest }) };
  };

/** A file too long for its first lines to be near its last. */
export const listOf = (name, more = '') =>
  `${Array.from({ length: 30 }, (_, n) => `export const ${name}_${n} = lookUp('${name}', ${n});\n`).join('')}${more}`;

/** What a job starts with: a shallow clone, and an empty state folder. */
function newRunner(world, url, env) {
  let jobs = 0;
  return () => {
    const cwd = `${world.root}/job-${++jobs}`;
    world.git('clone', '--depth=1', url, cwd);
    return { cwd, env: { ...env, XDG_STATE_HOME: `${cwd}-state` } };
  };
}

/** The two forges, behind the same few verbs. `bot` is the account that CI posts as. */
export async function onGitHub(options = {}) {
  const setting = await setUpGitHub(options);
  const { world, hub } = setting;
  const bot = 'github-actions[bot]';
  return withJobs({
    ...setting,
    bot,
    host: hub,
    runner: newRunner(world, 'https://github.com/acme/shop.git', { GH_TOKEN: bot }),
    comment: (author, body) => hub.addComment(author, body),
    addPost: (author, body) => hub.addReview(author, { body }),
    posts: () => hub.reviews,
    lineComments: () => hub.comments,
  });
}

export async function onGitLab(options = {}) {
  const { world, model, say } = await withReviewer();
  const lab = await addGitLab(world, options);
  const add = (author, body) => lab.addNote(author, body);
  return withJobs({
    ...{ world, model, say, bot: BOT, host: lab, comment: add, addPost: add },
    runner: newRunner(world, `${lab.root}/${SLUG}.git`, { GITLAB_HOST: lab.root, GITLAB_TOKEN: BOT }),
    posts: () => lab.notes.filter(({ position, body }) => !position && body.startsWith('<!--')),
    lineComments: () => lab.notes.filter(({ position }) => position),
  });
}

function withJobs<Setting>(setting: Setting) {
  const { world, runner } = setting as never;
  const job = (...args) => world.run(['ci', '--pr', '7', '--post', '--json', ...args], runner());
  return { ...setting, job };
}
