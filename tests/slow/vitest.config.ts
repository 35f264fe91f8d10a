import usual from '../vitest.config.ts';

export default {
  ...usual,
  test: { ...usual.test, projects: undefined, include: ['slow/**/*.test.ts'], testTimeout: 300_000 },
};
