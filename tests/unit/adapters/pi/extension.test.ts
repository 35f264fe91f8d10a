import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CHECKOUT, createWorld } from '../../../support/index.ts';

// Pi's `find` needs `fd`, which the tests do not install, so its result is handed to the extension directly.
test("find's result loses secret and masked files, and a result that cannot be checked is withheld", async () => {
  const world = await createWorld({ files: { 'src/a.js': '', 'src/b.js': '', 'src/c.pem': '' } });
  const tree = { root: world.project, denied: ['src/b.js'], secretNames: ['*.pem'] };
  world.write({ '~/policy.json': JSON.stringify({ tree }) });
  copyFileSync(join(CHECKOUT, 'adapters/src/pi/extension.mjs'), world.path('~/extension.mjs'));
  const handlers = {};
  const { default: extend } = await import(pathToFileURL(world.path('~/extension.mjs')).href);
  extend({ on: (name, handler) => Object.assign(handlers, { [name]: handler }), registerFlag() {} });
  const shown = (path: string) => {
    const content = [{ text: 'a.js\nb.js\nc.pem\n\n[3 results limit reached]' }];
    return handlers.tool_result({ toolName: 'find', input: { path: world.path(path) }, content }).content[0].text;
  };

  expect(shown('src')).toBe('a.js');
  expect(shown('removed')).not.toContain('.js');
});
