import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { withDemo } from './support/launch.ts';
import { button, confirmAndClose, fleetRow, region, review } from './support/screen.ts';

const test = base.extend({
  baseURL: ({ browserName: _ }, use) => withDemo(use),
});

// It starts a demo twice.
test.setTimeout(240_000);

test('a visitor takes the tour, causes drift and resets the demo in every tab', async ({ page, context }) => {
  const tour = region(page, 'Tour');
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/');
  await expect(button(page, 'Take the tour')).toBeVisible();
  await expect(tour).toBeHidden();

  await button(page, 'Take the tour').press('Enter');
  await tour.getByRole('link', { name: 'Open shop-eu' }).press('Enter');
  await expect(tour).toContainText('press Activate');
  await confirmAndClose(await review(button(region(page, 'Changes'), /^Activate/)));
  await expect(tour).toContainText('You repaired it');
  await expectAccessible(page);

  await button(tour, 'Next incident').press('Enter');
  await page.reload();
  await expect(tour).toContainText('On public-api below, press Fix membership');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(tour, 'Next incident').press('Escape');
  await expect(tour).toBeHidden();
  await expect(button(page, 'Tour')).toBeFocused();

  const other = await context.newPage();
  await other.goto('/');
  const panel = region(other, 'Cause drift');
  await button(other, 'Cause drift').click();
  await button(panel, 'Deactivate a service').click();
  await panel.getByRole('link', { name: /^Look at/ }).click();
  await expect(region(other, 'Changes')).toContainText(/deactivated.*Visitor/is);
  await expectAccessible(other);

  await button(panel, 'Reset everything').click();
  await expect(panel).toContainText('The demo is as it began', { timeout: 60_000 });
  await expect(fleetRow(page, 'Not serving')).toHaveText([/shop-eu/]);
  await button(page, 'Take the tour').click();
  await expect(tour.getByRole('link', { name: 'Incident 1: shop-eu, open' })).toBeVisible();
});
