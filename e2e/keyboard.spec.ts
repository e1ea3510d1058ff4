import type { Page } from '@playwright/test';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, confirmButton, fleetRow, region } from './support/screen.ts';
import { createApi, createShop, deactivatedShop, dropEast } from './support/services.ts';

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Every `down` after the first arrives as a repeat, as from a key that is held. */
async function keepDown(page: Page, key: string): Promise<void> {
  for (let repeats = 0; repeats < 5; repeats++) await page.keyboard.down(key);
}

test('an outage is resolved by keyboard alone, and no single key writes', async ({ page, fastly, state, open }) => {
  const api = createApi(fastly);
  const shop = createShop(fastly);
  await state.record(shop, api);
  fastly.account.deactivate(shop);
  await open();
  const dialog = page.getByRole('dialog');
  const icon = page.locator('link[rel=icon]');
  const isInReview = () => expect(region(dialog, 'What changes')).toBeVisible();
  await expect(fleetRow(page, 'public-api')).toContainText('Matches state');
  await expect(page).toHaveTitle('✖ 1 down · Fleet · Driftline');
  await expect(icon).toHaveAttribute('href', /^data:.*Down/);

  await test.step('a key never reaches into another row', async () => {
    await press(page, 'j', 'j');
    await expect(fleetRow(page, 'public-api')).toBeFocused();
    await press(page, 'r');
    await expect(page.getByText('No repair is offered here')).toBeVisible();
  });

  await test.step('no key confirms, whether pressed or held', async () => {
    await press(page, 'k');
    await keepDown(page, 'r');
    await isInReview();
    await page.keyboard.up('r');
    await expect(button(dialog, 'Cancel')).toBeFocused();
    await press(page, ...'abcdefghijklmnopqrstuvwxyz/?', 'Shift+Tab');
    await expect(dialog.getByLabel('Reason')).toBeFocused();
    await press(page, 'Enter', 'Tab', 'Enter');
    await expect(fleetRow(page, 'shop')).toBeFocused();

    await button(fleetRow(page, 'shop'), /^Activate/).focus();
    await keepDown(page, 'Enter');
    await isInReview();
    await press(page, 'Tab');
    await expect(confirmButton(dialog)).toBeFocused();
    await keepDown(page, 'Enter');
    await page.keyboard.up('Enter');
    await press(page, 'Escape');
    await expect(button(fleetRow(page, 'shop'), /^Activate/)).toBeFocused();
    expect(fastly.requests.writes()).toEqual([]);
  });

  await test.step('the service is opened and activated', async () => {
    await press(page, 'o');
    await expect(page).toHaveTitle('✖ 1 down · shop · Driftline');
    await expect(region(page, 'Status')).toBeVisible();
    await press(page, 'r');
    await isInReview();
    await press(page, 'Tab', 'Enter');
    await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible();
    expect(fastly.account.activeVersion(shop)).toBe(1);
    await expect(button(dialog, 'Undo…')).toBeHidden();
    await expect(icon).toHaveAttribute('href', '/favicon.svg');
    await press(page, 'Enter');
    await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  });
});

test('the palette, the page keys and the switch that turns single keys off', async ({ page, fastly, state, open }) => {
  const api = createApi(fastly);
  await state.record(await deactivatedShop(fastly, state), api);
  dropEast(fastly, api);
  await open();
  const dialog = page.getByRole('dialog');
  await expect(button(fleetRow(page, 'public-api'), /^Fix/)).toBeVisible();

  await test.step('the skip link comes first', async () => {
    await press(page, 'Tab');
    await expect(page.getByRole('link', { name: 'Skip to content' })).toBeFocused();
    await press(page, 'Enter');
    await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  });

  await test.step('typing is not a shortcut, and the fleet keeps its filter', async () => {
    await press(page, '/', ...'shop');
    await expect(page).toHaveURL(/q=shop$/);
    await press(page, 'ControlOrMeta+k');
    await expect(dialog.getByRole('option').first()).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.type('https://api.example.com/v1');
    await expect(dialog.getByRole('option', { selected: true })).toContainText(/public-api.*Drifted/);
    await press(page, 'Enter');
    await expect(page).toHaveTitle(/public-api/);
    await expect(region(page, 'Status')).toBeVisible();
    await press(page, 'g', 'h');
    await expect(page).toHaveTitle(/Holds/);
    await expect(dialog).toBeHidden();
    await press(page, 'u');
    await expect(page.getByRole('searchbox')).toHaveValue('shop');
  });

  await test.step('the palette opens a review, and does not confirm it', async () => {
    await press(page, 'ControlOrMeta+k', ...'repair public');
    await expect(dialog.getByRole('option')).toHaveText([/^Fix.*public-api/]);
    await keepDown(page, 'Enter');
    await expect(region(dialog, 'What changes')).toBeVisible();
    await keepDown(page, 'Enter');
    await page.keyboard.up('Enter');
    await expect(button(dialog, 'Cancel')).toBeFocused();
    await press(page, 'Escape');
    await expect(dialog).toBeHidden();
    expect(fastly.requests.writes()).toEqual([]);
  });

  await test.step('single keys stay off once they are turned off', async () => {
    await press(page, '?');
    await expect(dialog).toContainText('Next row');
    await expectAccessible(page);
    await dialog.getByLabel('Use single keys').uncheck();
    await page.reload();
    await expect(fleetRow(page, 'shop')).toBeVisible();
    await press(page, 'j', 'r', '?', '/', 'g', 'a');
    await expect(page.locator(':focus')).toHaveCount(0);
    await expect(page).toHaveTitle(/Fleet/);
    await button(page, 'Keyboard shortcuts').click();
    await expect(dialog.getByLabel('Use single keys')).not.toBeChecked();
  });
});
