import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './axe.ts';
import { button, region } from './screen.ts';

/** The tour's last stop, by the keyboard: from the hotfix on `search` to its applied pull request. */
export async function keepTheHotfix(page: Page): Promise<void> {
  const tour = region(page, 'Tour');
  const changes = region(page, 'Changes');
  const dialog = page.getByRole('dialog');
  const stage = region(page, 'Pull request #1').locator('[aria-current=step]');
  const goTo = (name: string): Promise<void> => page.getByRole('navigation').getByRole('link', { name }).click();

  await button(page, 'Take the tour').press('Enter');
  await tour.getByRole('link', { name: 'Incident 5: search, open' }).press('Enter');
  await expect(changes).toContainText(/prod\/terraform\.tfvars:\d+/);

  await button(changes, 'Keep in code…').press('Enter');
  await expect(dialog.getByRole('figure')).toHaveText([/prod\/terraform\.tfvars.*weight = 5 }.*weight = 60 } # runs/]);
  await expect(dialog).toContainText('driftline keep search');
  const [download] = await Promise.all([page.waitForEvent('download'), button(dialog, 'Download').press('Enter')]);
  expect(download.suggestedFilename()).toBe('keep-search.patch');
  expect(await readFile(await download.path(), 'utf8')).toMatch(/^\+ {2}canary +=.*weight = 60/m);
  await expectAccessible(page);

  await button(dialog, 'Open pull request…').press('Enter');
  await expect(dialog).toContainText(/example\/edge.*driftline\/keep-search.*holds 1 difference/s);
  await page.keyboard.press('Escape');
  await expect(button(dialog, 'Open pull request…')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('figure')).toBeVisible();
  await expectAccessible(page);
  await dialog.getByLabel('Why').fill('The canary coped');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('heading', { name: 'Pull request #1 is open' })).toBeVisible();
  await expect(button(dialog, 'Close')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(stage).toHaveText('Open');
  await expect(changes).toContainText('Held');
  // The simulated host has no pages to link to.
  await expect(page.locator('a[href*=".invalid"]')).toHaveCount(0);
  await expectAccessible(page);

  await goTo('Holds');
  await expect(region(page, 'In force')).toContainText(/pull request #1.*The canary coped/s);
  await page.goBack();

  await button(tour, 'Merge #1').press('Enter');
  await expect(stage).toHaveText('Merged');
  await expect(changes).not.toContainText('The code agrees with state');
  await expect(button(tour, 'Run terraform apply')).toBeFocused();
  // It takes no key until the merge has been answered.
  await expect(button(tour, 'Run terraform apply')).toBeEnabled();
  await page.keyboard.press('Enter');
  await expect(stage).toHaveText('Applied');
  await expect(region(page, 'Status')).toContainText('Matches state');
  await expect(tour).toContainText('You kept it');

  await goTo('Activity');
  await expect(page.getByRole('main')).toContainText(/request applied.*request merged.*request opened.*#1/s);
}
