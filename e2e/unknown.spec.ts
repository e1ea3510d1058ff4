import { truncate } from 'node:fs/promises';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, fleetRow, openService, region } from './support/screen.ts';
import { createApi, createShop, deactivatedShop } from './support/services.ts';

test('without the access token, nothing is shown', async ({ page, fastly, state, serve, guard }) => {
  guard.allow(/status of 401/);
  await state.record(createShop(fastly));
  const { link } = await serve();

  await page.goto(new URL(link).origin);
  await expect(page.locator('body')).toContainText('driftline serve');
  await expect(page.locator('body')).not.toContainText('shop');

  await page.goto(link);
  await expect(fleetRow(page, 'shop')).toBeVisible();
});

test('a first run lists what is in the state, and says which variable to set', async ({
  page,
  fastly,
  state,
  open,
}) => {
  await state.record(createShop(fastly), createApi(fastly));
  await open({ token: '' });

  await expect(page.getByRole('heading', { name: 'Connect Fastly' })).toBeVisible();
  await expect(region(page, 'Set up')).toContainText('export FASTLY_API_KEY=');
  await expect(fleetRow(page, 'shop')).toContainText(/Not checked.*shop\.example\.com.*fastly_service_vcl/);
  await expectAccessible(page);
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 664 } });

  test('a disabled repair says why when it is tapped', async ({ page, fastly, state, open }) => {
    await deactivatedShop(fastly, state);
    await open({ allowRepairs: false });

    await expect(button(page, /^Activate/)).toBeInViewport({ ratio: 1 });
    await button(page, /^Activate/).tap({ force: true });
    await expect(page.getByRole('tooltip')).toContainText('--allow-repairs');
    await expectAccessible(page);
  });
});

test('a wrong Fastly token makes every service unknown, and the cause is given once', async ({
  page,
  fastly,
  state,
  open,
}) => {
  await state.record(createShop(fastly), createApi(fastly));
  await open({ token: 'not-the-token' });

  await expect(page.getByRole('heading', { name: 'Connect Fastly' })).toBeVisible();
  await expect(region(page, 'Services').getByText('Not checked')).toHaveCount(2);
  await expect(page.getByText(/refused the API token.*FASTLY_API_KEY/)).toHaveCount(1);
  await expect(region(page, 'Services')).not.toContainText(/Serving|Matches state/);

  await openService(page, 'shop');
  await expect(region(page, 'Status')).toContainText(/No good read yet.*token/i);
});

test('a state that is cut off says so, and its services are unknown rather than gone', async ({
  page,
  state,
  openShop,
}) => {
  await openShop();
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');

  await truncate(state.path, 400);
  await button(page, 'Refresh').click();

  await expect(region(page, 'Faults')).toContainText(/terraform\.tfstate.*cut off/);
  await expect(fleetRow(page, 'shop')).toContainText('Drift unknown');
});

test('when the server goes away, the page says so and stops showing green', async ({
  page,
  fastly,
  state,
  serve,
  guard,
}) => {
  guard.allow(/net::ERR_/);
  await state.record(createShop(fastly));
  const server = await serve();
  await page.goto(server.link);
  await expect(button(page, '1 in sync')).toBeVisible();
  await expect(region(page, 'Open problems').getByRole('application')).toBeVisible();

  await server.stop();

  await expect(page.getByRole('alert')).toContainText('This page is out of date');
  await expect(button(page, '0 in sync')).toBeVisible();
  await expect(fleetRow(page, 'shop')).not.toContainText(/Serving|Matches state/);
});

test('code that fails to arrive is reported, and leaves the fleet on the screen', async ({
  page,
  fastly,
  state,
  open,
  guard,
}) => {
  guard.allow(/Failed to load resource/);
  await state.record(createShop(fastly));
  await page.route('**/assets/dropdown-panel-*.js', (route) => route.abort());
  await open();
  await page.getByRole('button', { name: 'Severity' }).click();
  await expect(page.getByRole('alert')).toContainText('could not be loaded');
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');
});

test('a chart that has not arrived says so', async ({ page, fastly, state, open }) => {
  await state.record(createShop(fastly));
  await page.route('**/assets/episodes-chart-*.js', () => {});
  await open();
  await expect(region(page, 'Open problems')).toContainText(/Loading the chart.*Drag to zoom/);
});

test('a check that is refused names its grant, and spoils no verdict', async ({ page, fastly, state, open }) => {
  await state.record(createShop(fastly));
  fastly.faults.on({ path: /\/tls\// }).respond(403);
  await open();
  await openService(page, 'shop');

  await expect(region(page, 'Checks not made')).toContainText(/certificates of its domains.*TLS management/);
  await expect(region(page, 'Status')).toContainText('Matches state');
  await expectAccessible(page);
});
