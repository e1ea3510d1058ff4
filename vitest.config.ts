import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,mocks,test}/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
    // The default leaves one core idle, which is half of a small runner.
    maxWorkers: '100%',
  },
});
