// Takes the pictures in docs/images from the demo. Build first; set CHROME_PATH to use a browser other than Playwright's.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';

const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {import('node:stream').Readable} output
 * @returns {Promise<string>}
 */
async function firstLink(output) {
  for await (const line of createInterface(output)) {
    const link = /http:\/\/\S+/.exec(line)?.[0];
    if (link) return link;
  }
  throw new Error('The demo ended without printing a link. Run "npm run build" first.');
}

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} name
 * @param {string} [chart] The title of the panel whose chart must have loaded.
 * @returns {Promise<void>}
 */
async function capture(page, name, chart) {
  if (chart) await page.getByRole('region', { name: chart }).locator('.recharts-surface').waitFor();
  await page.getByRole('status', { name: 'Loading' }).waitFor({ state: 'hidden' });
  await page.getByRole('progressbar').waitFor({ state: 'hidden' });
  await page.evaluate(() => document.fonts.ready);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: `${root}docs/images/${name}.png` });
  console.log(`docs/images/${name}.png`);
}

const browser = await chromium.launch({
  executablePath: process.env.CHROME_PATH || undefined,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
});
const demo = spawn(process.execPath, [`${root}dist/cli/main.js`, 'demo', '--port', '0'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});

try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 924 }, deviceScaleFactor: 2 });
  await page.goto(await firstLink(demo.stdout));
  await capture(page, 'fleet', 'Open problems');

  await page.setViewportSize({ width: 1360, height: 1098 });
  await page.getByRole('region', { name: 'Services' }).getByRole('link').first().click();
  await capture(page, 'service');

  await page.goBack();
  await page.setViewportSize({ width: 1360, height: 840 });
  await page.getByRole('listitem').filter({ hasText: 'behaviors lost' }).getByRole('link').first().click();
  await capture(page, 'rule-tree');

  await page.goBack();
  await page.setViewportSize({ width: 1360, height: 1560 });
  await page.getByRole('region', { name: 'Services' }).getByRole('link', { name: 'bookings' }).first().click();
  await capture(page, 'routing');

  await page.setViewportSize({ width: 1360, height: 940 });
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Changes' }).click();
  await page.getByText('Dana deactivated').waitFor();
  await capture(page, 'changes');

  await page.getByRole('navigation').getByRole('link', { name: 'Review' }).click();
  await page.getByRole('link', { name: 'Remove boxoffice' }).click();
  await page.getByRole('region', { name: 'Hazards' }).waitFor();
  await capture(page, 'review');

  await page.setViewportSize({ width: 1360, height: 766 });
  await page.getByRole('navigation').getByRole('link', { name: 'Sources' }).click();
  await page.getByRole('button', { name: 'Test all' }).click();
  await page.getByText('Tested').waitFor();
  await capture(page, 'sources');
} finally {
  await browser.close();
  demo.kill();
}
