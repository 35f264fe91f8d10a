import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['unit/**/*.test.ts', 'e2e/**/*.test.ts'], testTimeout: 60_000 },
});
