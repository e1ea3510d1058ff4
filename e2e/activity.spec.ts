import { text } from 'node:stream/consumers';
import { expect, test } from './support/fixtures.ts';
import { button, confirmAndClose, fleetRow, item, region, review } from './support/screen.ts';
import { createApi, deactivatedShop, dropEast } from './support/services.ts';

test('Activity tells each repair as it happens, and filters and exports', async ({
  page,
  context,
  fastly,
  state,
  serve,
}) => {
  const api = createApi(fastly);
  const shop = await deactivatedShop(fastly, state);
  await state.record(shop, api);
  dropEast(fastly, api);
  const { link } = await serve();
  await page.goto(link);
  await page.getByRole('link', { name: 'Activity' }).click();
  await expect(page.getByText('Nobody has acted through Driftline yet')).toBeVisible();

  const fleet = await context.newPage();
  await fleet.goto(link);
  const dialog = await review(button(fleetRow(fleet, 'public-api'), /^Fix/));
  await dialog.getByLabel('Reason').fill('East takes no traffic');
  await confirmAndClose(dialog);
  await review(button(fleetRow(fleet, 'shop'), /^Activate/));
  await button(dialog, 'Cancel').click();

  const stories = region(page, /\d/).locator('> ul > li');
  await expect(stories).toHaveText([
    /^Repair previewed · shop.*nothing was written/,
    /^Repair succeeded · public-api.*East takes no traffic/,
  ]);
  await fleet.close();
  await button(stories.last(), 'Details').click();
  await expect(item(stories.last(), 'Step done').first()).toContainText('Clone');
  await expect(button(stories, 'Undo…')).toHaveCount(1);

  await page.getByLabel('Service').selectOption('public-api');
  await page.getByLabel('Kind').selectOption('Repairs');
  await page.getByLabel('Time').selectOption('Last hour');
  await page.reload();
  await expect(stories).toHaveText([/^Repair succeeded · public-api/]);
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByLabel('Export as CSV').click()]);
  const [, ...rows] = (await text(await file.createReadStream())).trim().split('\n');
  expect(rows.map((row) => /repair\.\w+/.exec(row)?.[0])).toEqual([
    'repair.prepared',
    'repair.confirmed',
    'repair.succeeded',
  ]);

  await page.getByLabel('Search activity').fill('no traffic');
  await expect(page).toHaveURL(/traffic/);
  await page.reload();
  await expect(stories).toHaveText([/^Repair succeeded · public-api.*East takes no traffic/]);
  await button(stories, 'Details').click();
  await expect(item(stories, 'Step done').first()).toContainText('Clone');

  await page.getByLabel('Search activity').fill('west');
  await button(page, 'Clear filters').click();
  await expect(stories).toHaveCount(2);
});
