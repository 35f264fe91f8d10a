// The parts of the macOS sandbox that need no Mac.
import { readFileSync, readlinkSync } from 'node:fs';
import { relocate } from '@adv-review/core/repository/sandbox/copy';
import { portsInUse, writeProfile } from '@adv-review/core/repository/sandbox/seatbelt';
import { expect, test } from 'vitest';
import { addLinks, createWorld } from '../../../../support/index.ts';

test('installed files that name the project are pointed at its copy', async () => {
  const files = {
    '.venv/bin/pytest': (root) => `#!${root}/.venv/bin/python\n`,
    '.venv/lib/site-packages/app.pth': (root) => `${root}\n${root}/src\n/work/a+b-other\n/mnt/work/a+b\n`,
    '.venv/lib/site-packages/__editable___app_finder.py': (root) => `MAPPING = {'app': '${root}/app'}`,
    '.venv/bin/compiled': () => '\0/work/a+b',
  };
  const world = await createWorld();
  for (const [name, content] of Object.entries(files)) world.write({ [name]: content('/work/a+b') });
  addLinks(world, { '.venv/own': '/work/a+b/lib', '.venv/other': '/work/a+b-other' });
  relocate('/work/a+b', world.project, [{ path: '.venv', source: '', kind: 'python', unwanted: [] }]);
  for (const [name, content] of Object.entries(files))
    expect(readFileSync(world.path(name), 'utf8')).toBe(content(world.project));
  expect(['own', 'other'].map((name) => readlinkSync(world.path(`.venv/${name}`)))).toEqual([
    world.path('lib'),
    '/work/a+b-other',
  ]);
});

test('the profile closes the ports that are in use after it opens loopback, and keeps a path a string', () => {
  const ports = portsInUse(`Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.50123        127.0.0.1.5432         ESTABLISHED
tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN
tcp6       0      0  ::1.5432               *.*                    LISTEN
tcp46      0      0  *.3000                 *.*                    LISTEN
udp4       0      0  *.5353                 *.*
udp4       0      0  *.*                    *.*`);
  expect(ports).toEqual([5432, 3000, 5353]);
  const profile = writeProfile([{ path: '/a") (subpath "/\\', access: 'read' }], '/staged', ['/copy'], ports);
  expect(profile).toMatch(/allow network-outbound \(remote ip "localhost:\*"[\s\S]*deny network-outbound.*:5432"/);
  expect(profile).toContain(String.raw`(allow file-read* (subpath "/a\") (subpath \"/\\"))`);
});
