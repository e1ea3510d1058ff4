import { expect, test } from './support/fixtures.ts';
import {
  button,
  confirmAndClose,
  fleetRow,
  item,
  lane,
  openService,
  region,
  review,
  showView,
} from './support/screen.ts';
import { deactivatedShop } from './support/services.ts';

test('a renamed and deactivated service is detected, and comes back with its hotfix', async ({
  page,
  fastly,
  openShop,
}) => {
  const { account } = fastly;
  const id = await openShop();
  await expect(page.getByRole('heading', { name: '1 service is in sync' })).toBeVisible();

  await test.step('the outage is detected', async () => {
    const dana = account.as('Dana');
    dana.change(id, { backend: [{ name: 'origin', first_byte_timeout: 45_000 }] });
    dana.rename(id, 'shop-old');
    dana.deactivate(id);
    await button(page, 'Refresh').click();

    await expect(fleetRow(page, 'shop')).toContainText('Not serving');
    await expect(fleetRow(page, 'shop')).toContainText(/by dana/i);
    await expect(page).toHaveTitle(/1 down/);
    await openService(page, 'shop');
    await showView(page, 'Timeline');
    await expect(lane(page, /^Health/)).toContainText('Down');
    await showView(page, 'Changes');
    await expect(item(region(page, 'Changes'), 'shop-old')).toContainText('name');
  });

  await test.step('activating brings back the hotfix, not the version in state', async () => {
    const dialog = await review(button(page, /^Activate/));
    await expect(item(dialog, 'first_byte_timeout')).toContainText(/15000.*45000/);
    expect(fastly.requests.writes()).toEqual([]);
    await confirmAndClose(dialog);

    expect(account.activeVersion(id)).toBe(2);
    await expect(region(page, 'Status').getByText('Serving', { exact: true })).toBeVisible();
    await showView(page, 'Timeline');
    await expect(lane(page, /^Health/).getByText('Drifted', { exact: true })).toBeVisible();
    await expect(lane(page, /^(?!Repairs).*deactivated/i)).toContainText('Repaired');
    await expect(page).not.toHaveTitle(/down/);
  });

  await test.step('restoring the name makes no new version', async () => {
    await showView(page, 'Changes');
    await confirmAndClose(await review(button(page, 'Restore name')));

    expect(account.name(id)).toBe('shop');
    expect(account.latestVersion(id)).toBe(2);
    await showView(page, 'Timeline');
    await expect(lane(page, /^name/)).toContainText('Repaired');
    await showView(page, 'Changes');
    await expect(region(page, 'Changes').getByRole('listitem')).toHaveText([/first_byte_timeout/]);
  });
});

test('the version that state describes can be activated instead', async ({ page, fastly, state, open }) => {
  const id = await deactivatedShop(fastly, state);
  await open();

  const dialog = await review(button(page, /^Activate/));
  await button(dialog, /v1/).click();
  await expect(dialog.getByRole('heading', { level: 2 })).toContainText('v1');
  await confirmAndClose(dialog);

  expect(fastly.account.activeVersion(id)).toBe(1);
  await expect(page.getByRole('heading', { name: '1 service is in sync' })).toBeVisible();
});
