import { FleetQuery } from '../src/api/fleet.ts';
import { overviewOf } from '../src/engine/views/fleet-overview.ts';
import { pageOf } from '../src/engine/views/fleet-page.ts';
import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { button, item, openService, region, showView } from './support/screen.ts';

// These tests only look, so they can share one demo.
const test = base.extend({
  baseURL: ({ sharedDemo }, use) => use(sharedDemo),
});

// One worker, and so one demo.
test.describe.configure({ mode: 'default' });

test('the demo needs no sign-in, and shows the incidents', async ({ page }) => {
  await page.goto('/');
  const services = region(page, 'Services');

  await expect(page.getByText('Demo', { exact: true })).toBeVisible();
  await expect(button(item(services, 'Not serving'), /^Activate/).first()).toBeEnabled();
  await expect(button(services, /^Fix .*membership/).first()).toBeEnabled();
  await expect(item(services, /rules and \d+ behaviors lost/)).toContainText('Akamai');
  await expect(region(page, 'Open problems').getByRole('application')).toBeVisible();
});

test('a lost hostname is left to its card, and the header lists the hostnames that are counted', async ({ page }) => {
  await page.goto('/');
  await region(page, 'Services').getByRole('link', { name: 'bookings', exact: true }).click();

  await expect(region(page, 'Status')).toContainText('1 of 2 hostnames');
  await expect(region(page, 'Status')).not.toContainText('api.book.example.com');
  await expect(page.getByRole('definition').first()).toHaveText('api.book.example.com, book.example.com');
  await showView(page, 'History');
  await expect(region(page, 'Status')).toContainText('Not served: api.book.example.com');
});

test('filters live in the URL', async ({ page }) => {
  await page.goto('/');
  const rows = region(page, 'Services').getByRole('listitem');

  await button(page, /^\d+ down$/).click();
  await page.getByRole('radio', { name: '7 d' }).click();
  await page.reload();
  await expect(rows).toHaveText([/Not serving/, /bookings.*1 of 2 hostnames.*Link domains/]);
  await expect(page.getByRole('radio', { name: '7 d' })).toBeChecked();

  await page.keyboard.press('/');
  await page.keyboard.type('no such service');
  await expect(page).toHaveURL(/q=no\+such\+service/);
  await expect(rows).toHaveCount(0);

  await button(page, 'Clear filters').click();
  await expect(page.getByRole('searchbox')).toBeEmpty();
  await expect(page.getByRole('searchbox')).toBeFocused();

  await button(page, 'CDN').click();
  await page.getByRole('checkbox', { name: /^Akamai \d+$/ }).click();
  await page.getByRole('checkbox', { name: /^Front Door \d+$/ }).click();
  await expect(page).toHaveURL(/cdn=akamai%2Cazure/);
  await expectAccessible(page);
  await page.reload();
  await expect(button(page, 'CDN: Akamai, Front Door')).toBeVisible();
  await expect(rows.filter({ hasText: 'Akamai' }).first()).toBeVisible();
  await expect(rows.filter({ hasText: 'Fastly ·' })).toHaveCount(0);
});

test('of 10,000 services a page is asked for at a time, and each can be reached', async ({ page, request, guard }) => {
  guard.allow(/status of 500/);
  const real = await (await request.get('/api/fleet')).json();
  const quiet = { ...real.services.at(-1), observations: [] };
  const services = Array.from({ length: 10_000 }, (_, at) => ({ ...quiet, id: `id${at}`, name: `site-${at}-eu` }));
  const fleet = { ...real, services };
  let isBroken = false;
  await page.route('**/api/fleet/overview*', (route) => route.fulfill({ json: overviewOf(fleet) }));
  await page.route('**/api/fleet/services*', (route) => {
    if (isBroken) return route.fulfill({ status: 500, json: { error: 'The disk is full.' } });
    const query = FleetQuery.parse(Object.fromEntries(new URL(route.request().url()).searchParams));
    return route.fulfill({ json: pageOf(fleet, query, new Map()) });
  });
  await page.goto('/?q=site-5000-');
  const rows = region(page, 'Services').getByRole('listitem');
  await expect(button(page, '10000 in sync')).toBeVisible();
  await expect(region(page, 'Services')).toContainText('1 of 10,000');

  await button(page, 'Clear filters').click();
  await expect(rows).toHaveCount(50);
  await rows.last().getByRole('link').focus();
  await page.keyboard.press('j');
  await expect(page.getByRole('link', { name: 'site-50-eu' })).toBeFocused();
  await page.keyboard.press('k');
  await expect(page.getByRole('link', { name: 'site-49-eu' })).toBeFocused();

  await page.goto('/?page=999');
  await expect(rows.last()).toContainText('site-9999-eu');
  await expect(page).toHaveURL(/page=200$/);

  await page.getByRole('searchbox').fill('site-5000-');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('link', { name: 'site-5000-eu' })).toBeFocused();

  await test.step('a search from the palette replaces the text in the box, even while that has the focus', async () => {
    await page.getByRole('searchbox').focus();
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('dialog').getByRole('combobox').fill('site-77');
    await expect(page.getByRole('option', { name: /^Search the fleet 105 more/ })).toBeVisible();
    await page.getByRole('option', { name: /^Search the fleet/ }).click();
    await expect(page.getByRole('searchbox')).toHaveValue('site-77');
  });

  await test.step('rows that cannot be renewed are not green, although the counts still come', async () => {
    await expect(rows.first()).toContainText('Matches state');
    isBroken = true;
    await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
    await expect(button(page, '0 in sync')).toBeVisible();
    await expect(rows.first()).toContainText('Drift unknown');
  });
});

test('the palette puts a page before a service that only contains its name', async ({ page }) => {
  await page.goto('/');
  await expect(region(page, 'Services')).toContainText('preview-1');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill('review');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\/review$/);
});

test('both screens fit a phone', async ({ page }) => {
  const pageWidth = (): Promise<number> => page.evaluate(() => document.documentElement.scrollWidth);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/');
  const worst = region(page, 'Services').getByRole('link').first();
  await expect(worst).toBeVisible();
  await expect(button(region(page, 'Services'), /^Activate/).first()).toBeInViewport({ ratio: 1 });
  expect(await pageWidth()).toBe(390);

  await worst.click();
  await expect(region(page, 'Changes')).toBeVisible();
  expect(await pageWidth()).toBe(390);
});

test('a change that no scan saw is shown at its moment, which does not claim to match state', async ({ page }) => {
  await page.goto('/');
  await region(page, 'Services').getByRole('link', { name: 'images', exact: true }).click();
  await expect(region(page, 'Status')).toBeVisible();
  await showView(page, 'Timeline');
  await page.getByRole('radio', { name: 'Table' }).click();
  await page
    .getByRole('row', { name: /default_ttl/ })
    .getByRole('link')
    .first()
    .click();

  const past = region(page, /^As it was on/);
  await expect(region(past, 'Made and undone between two scans')).toContainText(/default_ttl.*by Priya.*604800/);
  await expect(past).not.toContainText(/Matches state|no drift/);
});

test('on an hour in the past, a click opens the instant under the pointer', async ({ page }) => {
  const hour = 3_600_000;
  const from = Date.now() - 5 * hour;
  await page.goto('/');
  await openService(page, 'search');
  await page.goto(`${page.url()}?view=timeline&from=${from}&to=${from + hour}`);
  const chart = region(page, 'Timeline').locator('.recharts-wrapper');

  for (const share of [0.5, 0.75, 0.9]) {
    await chart.hover();
    const width = (await chart.boundingBox())?.width ?? 0;
    await chart.click({ position: { x: width * share, y: 15 } });
    await expect.poll(() => (Number(new URL(page.url()).searchParams.get('at')) - from) / hour).toBeCloseTo(share, 2);
    await expect(region(page, /^As it was on/)).toContainText('Differs from state');
  }

  await page.getByRole('radio', { name: 'Table' }).click();
  await expect(page.getByRole('table', { name: 'Health and gaps' }).getByRole('cell', { name: 'now' })).toBeVisible();
});

test('a version that no scan saw can be compared, by its row and by its time', async ({ page }) => {
  await page.goto('/');
  await openService(page, 'images');
  await showView(page, 'Timeline');
  await page.getByRole('radio', { name: 'UTC' }).click();
  await page.getByRole('radio', { name: 'Table' }).click();
  const rows = page.getByRole('table', { name: 'Health and gaps' }).getByRole('row');
  await rows.filter({ hasText: 'v6' }).getByRole('checkbox').click();
  await rows.filter({ hasText: 'v5' }).last().getByRole('checkbox').click();
  await button(page, 'Compare the two').click();
  const changes = region(page, 'What changed on the CDN');
  await expect(changes).toContainText(/default_ttl.*UTC604800.*UTC0$/);

  const link = page.url();
  for (const field of await page.getByLabel(/^(From|To) \(UTC\)/).all()) {
    const shown = await field.inputValue();
    await field.fill('2020-01-01T00:00');
    await field.fill(shown);
  }
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page).toHaveURL(link);
  await expect(changes).toContainText('604800');
});
