import { expect, test } from './support/fixtures.ts';
import { openService, region, showView } from './support/screen.ts';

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
