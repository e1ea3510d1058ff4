import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

export const TAGS = [
  { name: 'long', description: '`npm test` runs it in one sample of the ten.' },
  { name: 'scaled', description: '`npm test` always runs it, with a tenth of its work.' },
];

/** Vitest takes a short file for a quick one, which would leave these running alone at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(/test\/(faults|cli)\/|soak/.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

/** The usual second is too short on a busy machine. */
export const EXPECT = { poll: { timeout: 15_000 } };

/** Projects do not extend the root, because they would take its `maxWorkers` over that of the command line. */
const SHARED = {
  testTimeout: 60_000,
  expect: EXPECT,
  restoreMocks: true,
  tags: TAGS,
  setupFiles: 'test/support/skip-unsampled.ts',
  // A scan makes much short-lived garbage, which a larger young generation collects for less.
  execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=64'],
};

export default defineConfig({
  test: {
    // A test of the command often waits in real time, and the extra worker uses its core meanwhile.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
    projects: [
      { test: { ...SHARED, name: 'units', include: ['src/**/*.test.{ts,tsx}'] } },
      // Each of these builds a world of its own, and loading the whole product anew for every file takes minutes.
      { test: { ...SHARED, name: 'worlds', include: ['{test,mocks}/**/*.test.ts'], isolate: false } },
    ],
  },
});
