import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { settingsOfFlags } from '@adv-review/adapters/codex/config';
import { familyOf, procTable, psTable, splitCommand } from '@adv-review/core/reviewers/installation/wrapper/processes';
import { addedFlags, changedVariables } from '@adv-review/core/reviewers/installation/wrapper/trial';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skipWithout } from '../../../support/index.ts';

const OURS = ['exec', '-'];
const flag = fc.record({
  name: fc.constantFrom('-c', '-m', '--config', '--settings'),
  value: fc
    .stringMatching(/^[\w/~{][\w/.=":{},]*( [\w"{=][\w.=":{},]*){0,3}$/)
    .filter((text) => !/\bexec\b/.test(text)),
  spelling: fc.constantFrom('apart', 'joined'),
});
const spell = ({ name, value, spelling }) => (spelling === 'apart' ? [name, value] : [`${name}=${value}`]);

test("a wrapper's options are read wherever they stand, also from a line that ps has joined", () => {
  const groups = fc.tuple(...Array(3).fill(fc.array(flag, { maxLength: 3 })));
  fc.assert(
    fc.property(groups, ([before, among, after]) => {
      const words = [...before.flatMap(spell), 'exec', ...among.flatMap(spell), '-', ...after.flatMap(spell)];
      const flags = [...before, ...among, ...after].map(({ name, value }) => ({ name, value }));
      expect(addedFlags(OURS, words)).toEqual(flags);
      expect(splitCommand(['/My Tools/codex', ...words].join(' '), OURS)).toEqual(['/My Tools/codex', ...words]);
    }),
    { seed: 1 },
  );
});

test("Codex's overrides are TOML, or else text, and the last one counts", () => {
  const values = ['a.b=1', 'a.c = "x"', 'a.b=https://gateway/v1?x=1', 'd={e = true}'];
  expect(settingsOfFlags(values.map((value) => ({ name: '-c', value })))).toEqual({
    a: { b: 'https://gateway/v1?x=1', c: 'x' },
    d: { e: true },
  });
});

test('what a shim sets on the way is no change', () => {
  const seen = { PATH: '/shims', _VOLTA_TOOL_RECURSION: '1', SAME: 'a', SET: 'b' };
  expect(changedVariables({ PATH: '/bin', SAME: 'a', UNSET: 'c' }, seen)).toEqual(['UNSET', 'SET']);
});

test.for([
  ['/proc', procTable],
  ['ps', () => psTable(OURS)],
])("%s shows a grandchild's options and variables", async ([needed, open], { skip }) => {
  skipWithout(needed, skip);
  const script = `ADDED='one two' /bin/sh -c 'echo; read x' --settings '{"a": 1}' exec -; true`;
  const child = spawn('/bin/sh', ['-c', script], { env: { GIVEN: 'a=b' } });
  await once(child.stdout, 'data');
  const table = open();
  const seen = await table.read((await familyOf(child.pid, table))[1]);
  child.stdin.end();
  expect(seen.args.slice(2)).toEqual(['--settings', '{"a": 1}', ...OURS]);
  expect(seen).toMatchObject({ env: { GIVEN: 'a=b', ADDED: 'one two' }, isApart: false });
});
