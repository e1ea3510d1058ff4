import { defineConfig } from 'vitest/config';

/** The store's own tests, and those that lean on it most. */
const ON_POSTGRES = [
  'store',
  'damaged-rows',
  'recovery',
  'contract/clock',
  'contract/new-key',
  'contract/older-store',
  'access',
  'approvals',
  'episodes',
  'history-past',
  'holds',
  'notifications-delivery',
  'states',
];

export default defineConfig({
  test: {
    env: { AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    restoreMocks: true,
    // Much of their time is waiting for a server.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: 'postgres',
          include: ON_POSTGRES.map((name) => `test/${name}.test.ts`),
          globalSetup: 'integration/postgres.ts',
          isolate: false,
        },
      },
      { extends: true, test: { name: 'servers', include: ['integration/*.test.ts'] } },
    ],
  },
});
