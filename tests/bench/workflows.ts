// The commands that follow a first review: proving, fixing, applying and posting.
import { setUp } from '../e2e/github/setup.ts';
import { castWorld, idsIn } from '../e2e/proof/cast.ts';
import { allFixed, CART, EMPTY_CART } from '../e2e/quick-world.ts';
import { CHECKOUT, reviewer } from '../support/index.ts';
import { findProgram } from '../support/world/programs.ts';
import { bareNode, cli, median, ms, node, sourceFiles, table, timed, times } from './measure.ts';

const LIBRARY = JSON.stringify(`${CHECKOUT}/dist/index.cjs`);
const [SIZES, TURNS, BLOCKED] = [[300, 3000], 5, 3];

/** Times each step of a story, told several times from an empty ledger. */
async function timeStories(world, stories) {
  const samples = {};
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, story] of stories.entries()) {
      const steps = story({ XDG_STATE_HOME: `${world.root}/state-${turn}-${index}` });
      for (const [name, step] of Object.entries({ bare: () => bareNode(world), ...steps }))
        samples[name] = [...(samples[name] ?? []), await timed(step)];
    }
  }
  const { bare, ...rest } = samples;
  const cell = (values) => `${times(median(values) / median(bare))} (${ms(median(values))})`;
  return Object.fromEntries(Object.entries(rest).map(([name, values]) => [name, cell(values)]));
}

async function fixing(files) {
  const review = (request) => (idsIn(request.prompt).length > 0 ? allFixed : reviewer([EMPTY_CART]))(request);
  const { world } = await castWorld({ review });
  world.commit({ 'cart.js': null, ...sourceFiles(files, 2000) });
  const story = (interfaceName, run) => (env) => {
    world.write({ 'cart.js': CART });
    return {
      [`\`review\`, finding a blocker, ${interfaceName}`]: () => run('review', env, BLOCKED),
      ...(findProgram('bwrap') && {
        [`\`prove\`, two runs of a test, ${interfaceName}`]: () => run('prove', env, BLOCKED),
      }),
      [`\`fix\`, one round, ${interfaceName}`]: () => run('fix', env, 0),
      [`\`apply\`, ${interfaceName}`]: () => run('apply', env, 0),
    };
  };
  const exitAsTheCommand = `(r) => { process.exitCode = r.error ? 1 : r.verdict && r.verdict !== 'SHIP' ? ${BLOCKED} : 0; }`;
  return timeStories(world, [
    story('CLI', (command, env, exitCode) => cli(world, [command], { env, exitCode })),
    story('library', (name, env, exitCode) =>
      node(world, ['-e', `require(${LIBRARY}).${name}({}).then(${exitAsTheCommand})`], { env, exitCode }),
    ),
  ]);
}

async function posting(files) {
  if (!findProgram('gh')) return {};
  const { world } = await setUp({ base: sourceFiles(files, 2000), head: sourceFiles(files / 60, 2000, 1) });
  return timeStories(world, [
    (env) => {
      let id = '';
      return {
        '`review --pr`': async () => ({ id } = (await world.run(['review', '--pr', '7', '--json'], { env })).json),
        '`post`': () => cli(world, ['post', id], { env }),
        '`ci --post`': () => cli(world, ['ci', '--pr', '7', '--post'], { env }),
      };
    },
  ]);
}

export async function workflows() {
  const columns = [];
  for (const files of SIZES) columns.push({ ...(await fixing(files)), ...(await posting(files)) });
  table('After the first review, with instant models, against bare Node', [
    ['Call', ...SIZES.map((files) => `${files} files`)],
    ...Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
  ]);
}
