import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';

const launchOptions = {
  executablePath: process.env.CHROME_PATH || undefined,
  args: [
    // Keeps the browser's own traffic, such as update checks, off the network.
    ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
    // The workers already fill the cores, so helper threads only add to the work.
    ...['--js-flags=--single-threaded', '--num-raster-threads=1'],
  ],
};

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  // Much of a test is waiting for a scan, so even a small runner has room for three.
  workers: Math.max(3, Math.floor(availableParallelism() / 2)),
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only on its second try has found a bug.
  retries: 0,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    launchOptions,
    // Drawn in software, spinners and fades cost a tenth of the run.
    contextOptions: { reducedMotion: 'reduce' },
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
  },
});
