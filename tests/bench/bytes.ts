import { createWorld, reviewer } from '../support/index.ts';
import { plainCall } from './failover.ts';
import { cli, kB, table } from './measure.ts';

const percent = (share) => `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;

export async function bytes() {
  const tiny = [];
  for (const tool of ['codex', 'claude', 'grok', 'pi']) {
    const script = (request) => (request.schema ? reviewer()(request) : { text: 'Ship.' });
    const world = await createWorld({ scripts: { [tool]: script } });
    const { requests } = world.models[tool];
    const sentBy = async (job) => {
      const before = requests.length;
      await job();
      return requests.slice(before).reduce((sum, request) => sum + request.bytes, 0);
    };
    world.commit({ 'a.js': 'one\n' });
    world.write({ 'a.js': 'two\n' });
    const plain = await sentBy(() => world.exec(tool, plainCall(tool)));
    const ours = await sentBy(() => cli(world, ['review']));
    const again = await sentBy(() => cli(world, ['review']));
    tiny.push([tool, kB(plain), kB(ours), percent(ours / plain), `${again} bytes`]);
  }
  table('Bytes at the provider for a one-line review, side calls included', [
    ['Tool', 'Its default, for one sentence', 'Ours', 'Share', 'The same review again'],
    ...tiny,
  ]);
}
