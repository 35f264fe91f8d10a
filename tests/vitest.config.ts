import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['unit/**/*.test.ts', 'e2e/**/*.test.ts'],
    setupFiles: ['support/setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
