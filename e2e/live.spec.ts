import type { Page } from '@playwright/test';
import { expect, test } from './support/fixtures.ts';
import { scanUnseen } from './support/scan.ts';
import { button, change, fleetRow, openService, region, showView } from './support/screen.ts';
import { createShop } from './support/services.ts';

/** Polls run on intervals. Without those, only the stream can bring news. */
function neverPoll(): void {
  Object.assign(window, { setInterval: () => 0 });
}

function expectUpdates(page: Page, mode: string): Promise<void> {
  return expect(button(page, `Updates: ${mode}`)).toBeVisible();
}

function timeout(ms: number): { backend: { name: string; first_byte_timeout: number }[] } {
  return { backend: [{ name: 'origin', first_byte_timeout: ms }] };
}

test('an outside edit arrives through the stream, and its return is a regression', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createShop(fastly);
  await state.record(id);
  await page.addInitScript(neverPoll);
  await open();
  await expectUpdates(page, 'Live');
  await openService(page, 'shop');
  const difference = change(page, 'first_byte_timeout');

  fastly.account.as('Dana').change(id, timeout(45_000));
  await scanUnseen(page);
  await expect(difference).toContainText(/by Dana in v2.*New/i);

  fastly.account.change(id, timeout(15_000));
  await scanUnseen(page);
  await expect(difference).toBeHidden();

  fastly.account.change(id, timeout(45_000));
  await scanUnseen(page);
  await expect(difference).toContainText('Came back');
});

test('without the stream the page polls and says so, and goes live again when it can', async ({
  page,
  fastly,
  state,
  open,
  guard,
}) => {
  guard.allow(/status of 502/);
  const id = createShop(fastly);
  await state.record(id);
  await page.route('**/api/stream*', (route) => route.fulfill({ status: 502 }));
  await open();
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');
  await expectUpdates(page, 'Polling');

  fastly.account.deactivate(id);
  await scanUnseen(page);
  await expect(fleetRow(page, 'shop')).toContainText('Not serving');

  await page.unroute('**/api/stream*');
  await expect(button(page, 'Updates: Live')).toBeVisible({ timeout: 35_000 });
});

test('a stream that breaks with the server is noticed without waiting for a poll', async ({
  page,
  fastly,
  state,
  serve,
  guard,
}) => {
  guard.allow(/net::ERR_/);
  await state.record(createShop(fastly));
  const server = await serve();
  await page.addInitScript(neverPoll);
  await page.goto(server.link);
  await expectUpdates(page, 'Live');
  await openService(page, 'shop');
  await expect(region(page, 'Status')).toContainText('Matches state');
  await showView(page, 'Timeline');
  await expect(region(page, 'Timeline').locator('.recharts-wrapper')).toBeVisible();

  await server.stop('SIGKILL');

  await expectUpdates(page, 'Disconnected');
  await expect(page.getByRole('alert').first()).toContainText('This page is out of date');
  await expect(region(page, 'Status')).toContainText('Drift unknown');
  await expect(page).toHaveTitle(/^⚠ Not connected/);
});

test('the title of a hidden tab learns of an outage, and of losing the server', async ({
  page,
  fastly,
  state,
  serve,
  guard,
}) => {
  guard.allow(/net::ERR_/);
  const id = createShop(fastly);
  await state.record(id);
  const server = await serve();
  await page.addInitScript(neverPoll);
  await page.goto(server.link);
  await expectUpdates(page, 'Live');
  await expect(region(page, 'Open problems').getByRole('application')).toBeVisible();
  await page.evaluate(() => {
    Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
  });

  fastly.account.deactivate(id);
  await scanUnseen(page);
  await expect(page).toHaveTitle(/^✖ 1 down/);

  await server.stop('SIGKILL');
  await expect(page).toHaveTitle(/^⚠ Not connected/);
});

test('when scans have stopped, a live page says that its data is stale', async ({ page, fastly, state, open }) => {
  await state.record(createShop(fastly));
  await page.route('**/api/fleet/overview*', async (route) => {
    const fleet = await (await route.fetch()).json();
    const stale = { services: 1, oldestCheck: fleet.now - 600_000 };
    await route.fulfill({ json: { ...fleet, summary: { ...fleet.summary, stale } } });
  });
  await open();

  await expect(page.getByRole('alert')).toContainText(/The data is stale.*1 service.*10 min ago/);
  await expect(page).toHaveTitle(/^⚠ Stale/);
  await page.unrouteAll({ behavior: 'wait' });
});

test('seven tabs share one stream, which outlives the tab that opened it', async ({
  page,
  context,
  fastly,
  state,
  serve,
}) => {
  test.slow();
  const id = createShop(fastly);
  await state.record(id);
  const { link } = await serve();
  let streams = 0;
  context.on('request', (request) => request.url().includes('/api/stream') && streams++);
  await context.addInitScript(neverPoll);
  await page.goto(link);
  await expectUpdates(page, 'Live');
  const tabs: Page[] = [];
  while (tabs.length < 6) {
    const tab = await context.newPage();
    await tab.goto(new URL('/holds', link).href);
    await expectUpdates(tab, 'Live');
    tabs.push(tab);
  }
  expect(streams).toBe(1);

  await page.goto('about:blank');
  await expect.poll(() => streams).toBe(2);
  fastly.account.deactivate(id);
  await scanUnseen(tabs[0]);

  for (const tab of tabs) await expect(tab).toHaveTitle(/^✖ 1 down/);
  expect(streams).toBe(2);
});
