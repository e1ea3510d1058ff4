import { accessSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { EXPECT, TAGS } from '../vitest.config.ts';

/** The store's own tests, and those that lean on it most. */
const ON_POSTGRES = [
  'engine/store',
  'engine/migrations',
  'engine/damaged-rows',
  'cli/recovery',
  'contract/clock',
  'contract/feed',
  'contract/new-key',
  'contract/older-store',
  'engine/access',
  'engine/approvals',
  'engine/episodes',
  'engine/feed',
  'engine/history-past',
  'engine/holds',
  'engine/notifications-delivery',
  'engine/states',
].map((name) => `test/${name}.test.ts`);

// Vitest passes over a file that is not there.
for (const file of ON_POSTGRES) accessSync(new URL(`../${file}`, import.meta.url));

export default defineConfig({
  test: {
    env: { AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: EXPECT,
    restoreMocks: true,
    tags: TAGS,
    // Much of their time is waiting for a server.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: 'postgres',
          include: ON_POSTGRES,
          globalSetup: 'integration/postgres.ts',
          isolate: false,
        },
      },
      { extends: true, test: { name: 'servers', include: ['integration/*.test.ts'] } },
    ],
  },
});
