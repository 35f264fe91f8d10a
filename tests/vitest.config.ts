import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import type { Reporter } from 'vitest/node';

/** What was skipped and why. In CI, also one last line without colour or layout, for whatever reads the log. */
const summary: Reporter = {
  onTestRunEnd(files) {
    const tests = (state: 'passed' | 'failed' | 'skipped') =>
      files.flatMap((file) => [...file.children.allTests(state)]);
    for (const test of tests('skipped')) {
      const result = test.result();
      // One that a name filter left out has no note.
      if ('note' in result && result.note) console.log(`Skipped, as ${result.note}: ${test.fullName}`);
    }
    if (process.env.CI) console.log(`${tests('passed').length} passed, ${tests('failed').length} failed`);
  },
};

/** These replace modules or their members, which other files must not see. */
const MOCKING = ['unit/core/install/status.test.ts', 'unit/core/reviewers/routing.test.ts'];

export default defineConfig({
  // Only under this condition does core export its insides.
  ssr: { resolve: { conditions: ['adv-review-tests'] } },
  test: {
    projects: [
      // Loading the source anew for each of these small files would take longer than their tests.
      { extends: true, test: { name: 'shared', include: ['unit/**/*.test.ts'], exclude: MOCKING, isolate: false } },
      {
        extends: true,
        test: { name: 'isolated', sequence: { groupOrder: 1 }, include: ['e2e/**/*.test.ts', ...MOCKING] },
      },
    ],
    setupFiles: ['support/setup.ts'],
    reporters: ['default', summary],
    // One more than the default, which keeps a core free.
    maxWorkers: availableParallelism(),
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
