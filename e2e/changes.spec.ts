import { expect, test } from './support/fixtures.ts';
import { button, region } from './support/screen.ts';
import { createShop } from './support/services.ts';

test('Changes follows what happens, joins one edit on two services, and keeps its search in the URL', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const shop = createShop(fastly);
  const outlet = fastly.account.createService({
    name: 'outlet',
    domain: [{ name: 'outlet.example.com' }],
    backend: [{ name: 'origin', address: 'origin.example.com' }],
  });
  await state.record(shop, outlet);
  await open();
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Changes' }).click();
  await expect(page.getByText('Changes may be missing from this period')).toBeVisible();
  await page.getByLabel('Author').fill('dana');
  await expect(page.getByText('That does not mean that nothing changed.')).toBeVisible();

  for (const id of [shop, outlet])
    fastly.account.as('Dana').change(id, { settings: { default_ttl: 61 } }, '<b>INC-412</b>');
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await page.keyboard.press('Shift+R');
  const entries = region(page, /\d/).locator('> ul > li');
  await expect(entries).toHaveText([/2 services.*to 61.*Dana activated.*<b>INC-412<\/b>.*still open/], {
    timeout: 30_000,
  });

  await page.reload();
  await expect(page.getByLabel('Author')).toHaveValue('dana');
  await button(entries, /^Services/).click();
  await button(entries, 'Diff of outlet').click();
  await expect(entries).toContainText('default_ttl');
  await page.getByRole('link', { name: 'Open outlet at that moment' }).click();
  await expect(page).toHaveURL(new RegExp(`/services/fastly/${outlet}\\?at=\\d+`));
  await page.goBack();

  await page.getByLabel('Period').selectOption('Between…');
  const type = async (label: string, time: string) => {
    await page.getByLabel(label, { exact: true }).fill(time);
    await page.keyboard.press('Enter');
  };
  await type('To', '2020-01-01T03:00');
  await expect(page.getByRole('alert')).toContainText('earlier than “To”');
  await type('From', '2020-01-01T02:00');
  await expect(page).toHaveURL(/from=\d+/);
  await expect(page.getByText(/History is kept for 400 days/)).toBeVisible();
  await expect(entries).toHaveCount(0);
});
