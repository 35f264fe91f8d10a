import { renderSarif } from '@adv-review/core/report/sarif';
import { expect, test } from 'vitest';
import { finding, result, samples } from './samples.ts';

const runOf = (result) => JSON.parse(renderSarif(result)).runs[0];
const resultsOf = (...findings) => runOf(result({ findings })).results;
const placeOf = (fields) => {
  const { artifactLocation, region } = resultsOf(finding(fields))[0].locations[0].physicalLocation;
  return [artifactLocation.uri, region.startLine];
};

test('dismissed and fixed findings are left out, and each result has its rule', () => {
  const { results, tool } = runOf(samples.blocked);
  expect(results.map(({ level }) => level)).toEqual(['error', 'error', 'warning']);
  expect(resultsOf(finding({ state: 'dismissed' }), finding({ state: 'fixed' }))).toEqual([]);
  for (const { ruleId } of results) expect(tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
});

test.each(Object.keys(samples))('only a whole review is a successful execution: %s', (name) => {
  const { invocations, results } = runOf(samples[name]);
  const [{ executionSuccessful, toolExecutionNotifications }] = invocations;
  expect(executionSuccessful).toBe(name === 'clean' || name === 'blocked');
  expect(toolExecutionNotifications.some(({ level }) => level === 'error')).toBe(!executionSuccessful);
  expect(results).toBeInstanceOf(Array);
});

test('a sealed run shows no finding or verdict', () => {
  expect(renderSarif({ ...samples.blocked, findingsPath: '/f.json' })).not.toMatch(/twice|DO_NOT_MERGE/);
});

test('every finding has a relative, encoded location with a line from 1', () => {
  expect(placeOf({ file: 'my dir/café #1?.ts' })).toEqual(['my%20dir/caf%C3%A9%20%231%3F.ts', 42]);
  expect(placeOf({ file: 'a:b\ud800', line: -3 })).toEqual(['a%3Ab%EF%BF%BD', 1]);
  for (const file of [null, '/etc/passwd', '../up.ts', 'C:\\a.ts']) {
    expect(placeOf({ file })).toEqual(['src/billing/refund.ts', 1]);
  }
});

test('a fingerprint survives a move and a rewording, and tells two findings on one line apart', () => {
  const prints = (...findings) => resultsOf(...findings).map((result) => result.partialFingerprints);
  expect(prints(finding({ line: 90, title: 'Other words' }))).toEqual(prints(finding()));
  const [first, second] = prints(finding(), finding({ title: 'Another fault' }));
  expect(first).not.toEqual(second);
});

test('a message holds no placeholder, link or terminal escape', () => {
  const [{ message }] = resultsOf(finding({ title: 'Use {0} \x1b[31mand [this](https://example.com)' }));
  expect(message.text.split('\n')[0]).toBe('Use {{0}} and \\[this\\](https://example.com)');
});
