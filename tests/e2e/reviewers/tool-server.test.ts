import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'vitest';
import { createWorld, inTurn } from '../../support/index.ts';
import { direct, reading, TOOLS } from './direct.ts';

const DONE = { text: 'Done.' };

test('under a TMPDIR too long for a socket, the tools are served from another private folder', async ({ expect }) => {
  let socket: string;
  let mode: number;
  const look = () => {
    socket = /connect.* (\S+)$/m.exec(bridges())[1];
    mode = statSync(dirname(socket)).mode & 0o777;
    return reading('a');
  };
  const world = await createWorld({ scripts: { claude: inTurn(look, DONE) } });
  const bridges = () =>
    world
      .processes()
      .map(({ command }) => command)
      .join('\n');
  const TMPDIR = `${world.tmp}/${'long'.repeat(25)}`;
  mkdirSync(TMPDIR);
  await direct(world, 'claude', { TMPDIR }).call({ tools: TOOLS });
  expect(world.models.claude.calls[1].toolResults).toEqual(['the file a']);
  expect([mode, existsSync(dirname(socket))]).toEqual([0o700, false]);
});
