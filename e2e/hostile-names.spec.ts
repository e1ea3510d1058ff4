import { HOSTILE_NAMES } from '../test/support/hostile.ts';
import { expect, test } from './support/fixtures.ts';
import { confirmAndClose, fleetRow, region, review } from './support/screen.ts';

test('hostile names stay text on every screen, and are repaired', async ({ page, fastly, state, open }) => {
  const all = HOSTILE_NAMES.join(' ');
  const backends = (weight: number) => HOSTILE_NAMES.map((name) => ({ name, address: 'origin.example.com', weight }));
  const id = fastly.account.createService({ name: all, domain: [{ name: 'shop.example.com' }], backend: backends(9) });
  await state.record(id);
  fastly.account.as(all).change(id, { backend: backends(1) });
  const expectText = async (): Promise<void> => {
    await expect(page.locator('body')).toContainText(all);
    await expect(page.locator('img[src=x], [onerror], [href^="javascript" i]')).toHaveCount(0);
  };

  await open();
  await expectText();
  await fleetRow(page, all).getByRole('link').click();
  await expect(region(page, 'Status')).toBeVisible();
  await expectText();

  const dialog = await review(page.getByRole('button', { name: 'Restore' }).first());
  await dialog.getByLabel('Reason').fill(all);
  await expectText();
  await confirmAndClose(dialog);
  expect(fastly.requests.writes().map(({ path }) => path.split('/backend/')[1])).toEqual(
    expect.arrayContaining(HOSTILE_NAMES.map(encodeURIComponent)),
  );

  await page.getByRole('navigation').getByRole('link', { name: 'Activity' }).click();
  await expect(page).toHaveURL(/activity/);
  await expectText();
});
