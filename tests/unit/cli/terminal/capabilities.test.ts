import { capabilitiesOf } from '@adv-review/cli/terminal/capabilities';
import { expect, test } from 'vitest';

test.each([
  [true, {}, true, true],
  [true, { NO_COLOR: '' }, true, true],
  [true, { NO_COLOR: '1', FORCE_COLOR: '1' }, false, false],
  [true, { FORCE_COLOR: '0' }, false, false],
  [true, { TERM: 'dumb' }, false, false],
  [true, { TERM: 'linux' }, true, false],
  [false, {}, false, false],
  [false, { FORCE_COLOR: '1' }, true, false],
])('with a terminal %s and %j, colour is %s and links are %s', (isTTY, env, color, links) => {
  expect(capabilitiesOf({ isTTY }, env)).toMatchObject({ color, links });
});

test('the width comes from the stream, then from COLUMNS, and is otherwise 80', () => {
  expect(capabilitiesOf({ columns: 50 }, { COLUMNS: '60' }).columns).toBe(50);
  expect(capabilitiesOf({ columns: 0 }, { COLUMNS: '60' }).columns).toBe(60);
  expect(capabilitiesOf({}, { COLUMNS: 'wide' }).columns).toBe(80);
});
