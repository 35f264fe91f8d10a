import { createWorld, reviewer } from '../support/index.ts';
import { plainCall } from './failover.ts';
import { cli, sourceFiles, table } from './measure.ts';

const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
const percent = (share) => `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;

export async function bytes() {
  const [tiny, rounds] = [[], []];
  for (const tool of ['codex', 'claude', 'grok', 'pi']) {
    const script = (request) => (request.schema ? reviewer()(request) : { text: 'Ship.' });
    const world = await createWorld({ scripts: { [tool]: script } });
    const { requests } = world.models[tool];
    const sentBy = async (job) => {
      const before = requests.length;
      await job();
      const sent = requests.slice(before);
      return {
        total: sent.reduce((sum, request) => sum + request.bytes, 0),
        prompt: sent.find(({ side }) => !side)?.prompt.length,
      };
    };
    world.commit({ 'a.js': 'one\n' });
    world.write({ 'a.js': 'two\n' });
    const plain = await sentBy(() => world.exec(tool, plainCall(tool)));
    const ours = await sentBy(() => cli(world, ['review']));
    const again = await sentBy(() => cli(world, ['review']));
    tiny.push([tool, kB(plain.total), kB(ours.total), percent(ours.total / plain.total), `${again.total} bytes`]);

    const files = sourceFiles(20, 5000);
    world.write(files);
    const first = await sentBy(() => cli(world, ['review']));
    world.write({
      'src/m3/f3.js': files['src/m3/f3.js'].replace(/(?:.*\n){5}/, (lines) => lines.replace(/^(?=.)/gm, '// ')),
    });
    const second = await sentBy(() => cli(world, ['review', '--followup', 'Fixed five lines.']));
    const added = second.prompt - first.prompt;
    rounds.push([
      tool,
      kB(first.prompt),
      `${kB(added)} (${percent(added / first.prompt)})`,
      kB(first.total),
      kB(second.total),
    ]);
  }
  table('Bytes at the provider for a one-line review, side calls included', [
    ['Tool', 'Its default, for one sentence', 'Ours', 'Share', 'The same review again'],
    ...tiny,
  ]);
  table('A five-line fix to a 100 kB change', [
    ['Tool', 'Prompt, round 1', 'New prompt, round 2', 'At the provider, round 1', 'Round 2'],
    ...rounds,
  ]);
}
