import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    restoreMocks: true,
    // The default leaves one core idle, which is half of a small runner.
    maxWorkers: '100%',
    projects: [
      { extends: true, test: { name: 'units', include: ['{src,mocks}/**/*.test.{ts,tsx}'] } },
      // Each of these builds a world of its own, and loading the whole product anew for every file takes minutes.
      { extends: true, test: { name: 'worlds', include: ['test/**/*.test.ts'], isolate: false } },
    ],
  },
});
