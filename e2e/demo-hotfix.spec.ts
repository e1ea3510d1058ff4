import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { keepTheHotfix } from './support/hotfix.ts';
import { withDemo } from './support/launch.ts';
import { button, openService, region } from './support/screen.ts';

const test = base.extend({
  baseURL: ({ browserName: _ }, use) => withDemo(use),
});

test('a visitor keeps a hotfix, closes another request unmerged, and imports a service', async ({ page }) => {
  test.setTimeout(240_000);
  const dialog = page.getByRole('dialog');
  const host = page.getByRole('complementary', { name: 'Demo' });
  const toFleet = (): Promise<void> => page.getByRole('navigation').getByRole('link', { name: 'Fleet' }).click();
  const confirm = async (): Promise<void> => {
    await expect(dialog).toContainText('driftline/');
    await button(dialog, 'Open pull request').click();
    await button(dialog, 'Close').click();
  };
  await page.goto('/');

  await test.step('a hotfix goes from the CDN to the code, and on to state', () => keepTheHotfix(page));

  await test.step('a request that is closed unmerged ends its hold', async () => {
    await toFleet();
    await openService(page, 'help');
    const changes = region(page, 'Changes');
    await button(changes, 'Keep in code…').click();
    await expect(dialog.getByRole('figure', { name: 'prod/vcl/locale.vcl' })).toBeVisible();
    await button(dialog, 'Open pull request…').click();
    await confirm();
    await expect(changes).toContainText('Held');
    await button(host, 'Pull requests').click();
    await expectAccessible(page);
    await button(host, 'Close #2').click();
    await expect(changes).toContainText('closed without being merged');
    await expect(changes).not.toContainText('Held');
  });

  await test.step('an import goes the same way', async () => {
    await toFleet();
    await button(region(page, 'Not in any state'), 'Import').click();
    await button(dialog.getByRole('figure', { name: 'spring-campaign' }), 'Open pull request…').click();
    await confirm();
    await button(host, 'Merge #3').click();
    await button(host, 'Run terraform apply').click();
    await expect(region(page, 'Services').getByRole('link', { name: 'spring-campaign' })).toBeVisible();
  });
});
