import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { createFastlySimulator } from '../mocks/fastly/simulator.ts';
import { serviceResource, stateDocument } from '../mocks/fastly/terraform.ts';
import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { keepTheHotfix } from './support/hotfix.ts';
import { addDroppedState, button, confirmButton, dropFile, region, review } from './support/screen.ts';
import { createShop } from './support/services.ts';
import { hostStaticDemo, STATIC_DEMO, type StaticHost } from './support/static-host.ts';

/** For the engine's start, and for the simulated CDNs, which take their time as the real ones do. */
const PATIENTLY = { timeout: 120_000 };

const test = base.extend<{ host: StaticHost }>({
  host: async ({ page }, use) => {
    const host = await hostStaticDemo();
    await use(host);
    await page.goto('about:blank');
    await host.close();
    expect(host.misses).toEqual([]);
  },
});

async function open(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: 'Fleet' }).click();
  await region(page, 'Services').getByRole('link', { name, exact: true }).click();
  await expect(region(page, 'Status')).toBeVisible();
}

async function repair(
  page: Page,
  offer: string | RegExp,
  { warning, name }: { warning?: RegExp; name?: string } = {},
): Promise<void> {
  const dialog = await review(button(page, offer).first());
  if (name) await dialog.getByLabel(/^Type/).fill(name);
  await confirmButton(dialog).click();
  if (warning) {
    await dialog.getByRole('checkbox', { name: warning }).check();
    await button(dialog, 'Continue').click();
  }
  await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible(PATIENTLY);
  await button(dialog, 'Close').click();
}

test('the static demo repairs the four incidents and keeps a hotfix, under a sub-path of a plain host', async ({
  page,
  context,
  host,
}) => {
  test.setTimeout(480_000);
  page.setDefaultTimeout(60_000);
  const verdicts = region(page, 'Status');
  const findings = region(page, 'Changes');
  const devtools = await context.newCDPSession(page);
  await page.goto(`${host.link}?utm_source=newsletter`);
  await expect(page.getByRole('heading', { name: 'Preparing the Driftline demo' })).toBeVisible();
  await expect(button(page, 'Updates: Live')).toBeVisible(PATIENTLY);

  await test.step('the sample plans show incidents 2, 3 and 4 before their applies', async () => {
    await page.getByRole('navigation').getByRole('link', { name: 'Review' }).click();
    await expect(region(page, 'Plans')).toContainText(/dropped from director.*cannot be reviewed yet.*no domain/);
  });

  await test.step('a deactivated service serves again, under its own name', async () => {
    await open(page, 'shop-eu');
    await expect(verdicts).toContainText('Not serving');
    await repair(page, /^Activate/);
    await expect(verdicts.getByText('Serving', { exact: true })).toBeVisible();
    await expect(region(page, 'Changes')).toContainText('shop-eu-old');
    await repair(page, 'Restore name');
    await expect(region(page, 'Changes')).not.toContainText('shop-eu-old');
  });

  await test.step('a dropped backend rejoins its director', async () => {
    await open(page, 'public-api');
    await expect(findings).toContainText('dropped from director');
    await repair(page, /^Fix .*membership/);
    await expect(findings).not.toContainText('dropped from director');
    await expect(region(page, 'Fixed live, not yet in code')).toContainText('Public API (east)');
  });

  await test.step('lost rules come back', async () => {
    await open(page, 'streams-eu');
    await expect(findings).toContainText(/rules and \d+ behaviors lost/);
    await repair(page, 'Fast fallback', { warning: /own certificate checks/ });
    await expect(verdicts).toContainText('Matches state');
  });

  await test.step('a route gets its domain back and leaves the default one, in one pass', async () => {
    await open(page, 'bookings');
    await expect(findings).toContainText(/api.book.example.com is not served.*default domain is open/);
    await repair(page, 'Disable default domain', { name: 'bookings' });
    await expect(page.getByRole('heading', { name: /default domain is open|is not served/ })).toHaveCount(0);
  });

  await test.step('a hotfix is kept with a pull request', () => keepTheHotfix(page));

  await test.step('an export holds the repairs, after the browser has stopped the idle service worker', async () => {
    await devtools.send('ServiceWorker.enable');
    await devtools.send('ServiceWorker.stopAllWorkers');
    await page.getByRole('navigation').getByRole('link', { name: 'Activity' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Export as CSV' }).click(),
    ]);
    expect(download.suggestedFilename()).toBe('driftline-audit.csv');
    expect(await readFile(await download.path(), 'utf8')).toMatch(/Demo operator.*streams-eu/);
    await expect(button(page, 'Updates: Live')).toBeVisible();
  });

  await test.step('a dropped state is read', async () => {
    const fastly = createFastlySimulator({ clock: { now: Date.now, sleep: async () => {} } });
    await dropFile(page, 'mine.tfstate', stateDocument([serviceResource(fastly.account, createShop(fastly))]));
    await addDroppedState(page);
    await expect(region(page, 'Services').getByRole('link', { name: 'shop', exact: true })).toBeVisible();
  });

  await test.step('a deep link survives a hard reload, which starts the demo afresh', async () => {
    await open(page, 'bookings');
    expect(page.url()).toContain(`${host.link}#/services/azure/`);
    // Requests that outlive their page must not reach the host either.
    await page.evaluate(() =>
      addEventListener('pagehide', () => {
        for (let sent = 0; sent < 20; sent++) fetch('in-browser/api/demo', { keepalive: true }).catch(() => {});
      }),
    );
    await devtools.send('Page.reload', { ignoreCache: true });
    await expect(findings).toContainText('The default domain is open', PATIENTLY);
  });
});

test('the static demo says why it cannot start', async ({ page, host, guard }) => {
  guard.allow(/CORS|ERR_FAILED/);
  await page.goto(new URL('index.html', STATIC_DEMO).href);
  await expect(page.getByRole('main')).toContainText(/cannot start here.*opened as a file/s);
  await expectAccessible(page);

  await page.addInitScript(() => Reflect.deleteProperty(globalThis, 'WebAssembly'));
  await page.goto(host.link);
  await expect(page.getByRole('main')).toContainText(/cannot start here.*WebAssembly/s);
});
