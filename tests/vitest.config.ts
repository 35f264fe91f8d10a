import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import type { Reporter } from 'vitest/node';

/** One last line without colour or layout, for whatever reads a CI log. */
const totals: Reporter = {
  onTestRunEnd(files) {
    const count = (state: 'passed' | 'failed') => files.flatMap((file) => [...file.children.allTests(state)]).length;
    console.log(`${count('passed')} passed, ${count('failed')} failed`);
  },
};

export default defineConfig({
  test: {
    include: ['unit/**/*.test.ts', 'e2e/**/*.test.ts'],
    setupFiles: ['support/setup.ts'],
    reporters: process.env.CI ? ['default', totals] : ['default'],
    // One more than the default: the end-to-end tests spend much of their time waiting.
    maxWorkers: availableParallelism(),
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
