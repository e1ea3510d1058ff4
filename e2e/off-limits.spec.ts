import { readFile, writeFile } from 'node:fs/promises';
import { PROPERTY, propertyWithLostRules, test } from './support/akamai.ts';
import { expect } from './support/fixtures.ts';
import { button, change, confirmButton, fleetRow, item, openService, region, review } from './support/screen.ts';
import { createShop, deactivatedShop } from './support/services.ts';

test('what a failed apply left in state is shown, and cannot be ticked', async ({ page, fastly, state, open }) => {
  const id = createShop(fastly);
  await state.record(id);
  const recorded = JSON.parse(await readFile(state.path, 'utf8'));
  recorded.resources[0].instances[0].attributes.backend[0].address = 'typo.example.com';
  await writeFile(state.path, JSON.stringify(recorded));
  await open();

  await expect(fleetRow(page, 'shop')).toContainText('An apply did not finish');
  await openService(page, 'shop');
  await expect(item(region(page, 'Changes'), 'typo.example.com')).toContainText('Never applied');
  await expect(page.getByRole('checkbox')).toHaveCount(0);
  await expect(button(page, /^Restore/)).toHaveCount(0);
});

test('the version in state is not activated over a held value', async ({ page, fastly, state, open }) => {
  await deactivatedShop(fastly, state);
  await open();
  await openService(page, 'shop');
  await button(change(page, 'first_byte_timeout'), 'Hold…').click();
  await page.getByLabel('Reason').fill('The origin is slow');
  await button(page, 'Place hold').click();
  await expect(region(page, 'Changes')).toContainText('Held by');

  const dialog = await review(button(page, /^Activate/).first());
  await button(dialog, /^Activate v1/).click();

  await expect(dialog).toContainText(/first_byte_timeout, which is held/);
  await expect(button(dialog, 'Activate v1')).toBeDisabled();
  expect(fastly.requests.writes()).toEqual([]);
});

test('a pause lapses when someone replaces its version on staging', async ({ page, akamai, state, serveAkamai }) => {
  const id = await propertyWithLostRules(akamai, state);
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);
  const dialog = await review(button(change(page), 'Restore'));
  await confirmButton(dialog).click();
  await expect(dialog).toContainText('The next step needs your confirmation');

  akamai.account.change(id, { note: 'Another test' }, ['STAGING']);
  await page.reload();

  await expect(dialog).toContainText('cannot go on');
  await expect(button(dialog, 'Activate on production')).toHaveCount(0);
  expect(akamai.account.activeVersion(id, 'PRODUCTION')).toBe(2);
});
