import { expect, test } from './support/fixtures.ts';
import {
  button,
  change,
  confirmAndClose,
  openService,
  region,
  review,
  showView,
  withReason,
} from './support/screen.ts';
import { createApi, EAST, WEST } from './support/services.ts';

test('the view is kept in the URL, and the way back keeps the fleet’s filters', async ({ page, openShop }) => {
  await openShop();
  await page.getByRole('searchbox').fill('sho');
  await expect(page).toHaveURL(/q=sho$/);
  await openService(page, 'shop');
  const link = page.url();

  await showView(page, 'History');
  await page.reload();
  await expect(region(page, 'Audit log')).toBeVisible();

  await page.goto(`${link}?at=${Date.now()}`);
  await expect(region(page, /^As it was on/)).toBeVisible();
  await expect(page.locator('main [aria-current=page]')).toHaveText(['Timeline']);
  await showView(page, 'Changes');
  await expect(page).toHaveURL(link);

  await page.getByRole('main').getByRole('link', { name: 'Fleet' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('sho');
});

test('each change has its card, and Restore takes back that one alone', async ({ page, fastly, state, open }) => {
  const { account } = fastly;
  const id = createApi(fastly);
  await state.record(id);
  await open();
  await openService(page, 'public-api');
  await expect(page.getByRole('main').getByRole('heading', { level: 2 })).toHaveCount(0);
  account.as('Dana').change(id, {
    backend: [
      { name: EAST, weight: 9, port: 8443 },
      { name: 'spare', address: 'spare.example.com' },
    ],
  });
  account.as('Lee').change(id, { backend: [{ name: WEST, connect_timeout: 4000 }] });
  await button(page, 'Refresh').click();
  const [danas, lees] = [change(page, 'by Dana in v2'), change(page, 'by Lee in v3')];

  await expect(region(page, 'Changes')).toContainText('4 problems from 2 changes');
  await expect(lees.getByRole('listitem')).toHaveText([/connect_timeout/]);
  await expect(danas).toContainText('Restore leaves out 1 thing that this change added, since deleting could do harm');
  await expect(region(page, 'Changes').getByText('Dana')).toHaveCount(1);
  await confirmAndClose(await review(button(danas, 'Restore')));

  expect(account.object(id, 'backend', EAST)).toMatchObject({ weight: 99 });
  expect(account.object(id, 'backend', WEST)).toMatchObject({ connect_timeout: 4000 });
  await expect(danas.getByRole('listitem')).toHaveText([/spare/]);
  await expect(button(danas, 'Restore')).toBeDisabled();
  await button(danas, /^Select all/).click();
  await expect(region(await review(button(danas, 'Restore selected')), 'What changes')).toContainText('spare');
});

test('a whole change is held with one reason, and released at once', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  await state.record(id);
  fastly.account.change(id, { backend: [{ name: EAST, weight: 9, port: 8443 }] });
  await open();
  await openService(page, 'public-api');

  await button(change(page), 'Hold…').click();
  await expect(region(page, 'What is held').getByRole('listitem')).toHaveCount(2);
  await page.getByLabel('Reason').fill('Draining east');
  await button(page, 'Place hold').click();

  await expect(region(page, 'Status')).toContainText('2 held');
  await expect(page.getByText('Draining east')).toHaveCount(1);
  await expect(button(page, 'Restore')).toHaveCount(0);
  await withReason(button(page, 'Release…'), 'East is back');
  await expect(button(page, 'Restore')).toBeEnabled();
});

test('a reason that several rows share is said once', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  await state.record(id);
  fastly.account.change(id, { backend: [{ name: EAST, weight: 9, port: 8443 }] });
  fastly.account.deactivate(id);
  await open();
  await openService(page, 'public-api');

  await expect(change(page, EAST)).toContainText('2 of these cannot be repaired here');
  await expect(page.getByText('Activate it first')).toHaveCount(1);
});

test('a viewer can get the code, and can neither hold nor accept', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  await state.record(id);
  fastly.account.change(id, { backend: [{ name: EAST, weight: 9 }] });
  await page.route('**/api/session', async (route) => {
    const session = await (await route.fetch()).json();
    await route.fulfill({ json: { ...session, identity: { ...session.identity, role: 'viewer' } } });
  });
  await open();
  await openService(page, 'public-api');
  await state.record(id);
  await button(page, 'Refresh').click();

  for (const name of ['Hold…', 'Accept…']) await expect(button(change(page), name)).toBeDisabled();
  await expect(button(change(page), 'Keep in code…')).toBeEnabled();
});

test('a change with no known act tells of the served version, and does not blame it', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  await state.record(id);
  fastly.account.as('Dana').change(id, { backend: [{ name: WEST, connect_timeout: 4000 }] });
  await page.route(new RegExp(`/api/services/fastly/${id}(\\?|$)`), async (route) => {
    const view = await (await route.fetch()).json();
    for (const one of view.changes) one.cause = undefined;
    view.report.authorsNote = { note: 'INC-412' };
    await route.fulfill({ json: view });
  });
  await open();
  await openService(page, 'public-api');

  await expect(change(page)).toContainText(/Author unknown.*v2 is served, activated by Dana.*“INC-412”.*is not known/);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
