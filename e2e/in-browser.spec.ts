import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { build, preview } from 'vite';

// Vite would swap a Node module for an empty one and only warn.
const refuseNodeModules = {
  name: 'refuse-node-modules',
  enforce: 'pre' as const,
  resolveId(id, importer) {
    if (isBuiltin(id) && !importer.includes('sql.js')) throw new Error(`${importer} imports ${id}`);
  },
};

test('the engine and the proxy detect and repair an outage inside Chromium, on sql.js', async ({ page }, {
  outputDir,
}) => {
  test.slow();
  const root = fileURLToPath(new URL('in-browser', import.meta.url));
  const config = { root, configFile: false as const, logLevel: 'error' as const, build: { outDir: outputDir } };
  await build({ ...config, plugins: [refuseNodeModules] });
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

  try {
    await page.goto(server.resolvedUrls.local[0]);
    expect(await page.evaluate('window.result')).toEqual({
      name: 'shop-eu',
      before: 'no',
      repair: 'succeeded',
      after: 'yes',
    });
    expect(errors).toEqual([]);
  } finally {
    await server.close();
  }
});
