import { writeFile } from 'node:fs/promises';
import { references } from '../mocks/azure/console/declarations.ts';
import { overlayResource, profileResources, stateDocument } from '../mocks/azure/terraform.ts';
import { applyProfile, column, PROFILE, part, test } from './support/azure.ts';
import { expect } from './support/fixtures.ts';
import { button, fleetRow, openService, region } from './support/screen.ts';

test('an overlay, id casing and a null rule set are not drift', async ({ page, azure, state, serveAzure }) => {
  const { account } = azure;
  const ids = await applyProfile(azure, state, { endpoints: { main: { site: { originGroup: 'web' } } } });
  const route = ids.route('main', 'site');
  const recorded = profileResources(account, ids.id);
  const customDomains = references(ids.domain('www').toLowerCase());
  const body = { properties: { customDomains, linkToDefaultDomain: 'Disabled' } };
  account.patch(route, body);
  account.force(route, { originGroup: { id: ids.originGroup('web').toUpperCase() }, ruleSets: [null] });
  await writeFile(state.path, stateDocument([...recorded, overlayResource(route, body)]));

  await page.goto((await serveAzure()).link);
  await expect(fleetRow(page, PROFILE)).toContainText('Serving');
  await expect(fleetRow(page, PROFILE).getByRole('button')).toHaveCount(0);
  await openService(page, PROFILE);
  // The id in the address holds slashes.
  await page.reload();

  await expect(region(page, 'Verdicts')).toContainText('Matches state');
  await expect(region(page, 'Routing')).toContainText('No drift in any link');
  await expect(part(page, 'Routes', 'site')).toHaveAccessibleDescription(/From www\.example\.com\s*\. To web/);
  await expect(region(page, /Needs attention|Worth knowing/)).toHaveCount(0);
  expect(azure.requests.writes()).toEqual([]);
});

test('the picture marks missing and extra links, also for the keyboard and on a phone', async ({
  page,
  azure,
  state,
  serveAzure,
}) => {
  const ids = await applyProfile(azure, state);
  azure.account.update(ids.route('main', 'api'), { customDomains: [], linkToDefaultDomain: 'Enabled' });
  azure.account.update(ids.origin('web', 'west'), { enabledState: 'Disabled' });
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);

  const routing = region(page, 'Routing');
  await expect(routing).toContainText('Links: 1 missing, 1 extra');
  await expect(routing.getByText('Missing', { exact: true })).toBeVisible();
  await expect(routing.getByText('Extra', { exact: true })).toBeVisible();
  await expect(part(page, 'Domains', 'api.example.com')).toHaveAccessibleDescription(/To api \(missing link\)/);
  await expect(part(page, 'Domains', /^main-.*azurefd\.net$/)).toHaveAccessibleDescription(/To api \(extra link\)/);
  await expect(part(page, 'Origins', 'west')).toHaveAccessibleDescription(/Changed Disabled/);

  await part(page, 'Domains', 'api.example.com').focus();
  for (const [heading, label] of [
    ['Routes', 'api'],
    ['Origin groups', 'backend'],
    ['Origins', 'primary'],
  ] as const) {
    await page.keyboard.press('ArrowRight');
    await expect(part(page, heading, label)).toBeFocused();
  }
  await expect(column(page, 'Routes').locator('[data-path=on]').getByRole('button').first()).toHaveText('api');
  await expect(column(page, 'Routes').locator('[data-path=off]').getByRole('button').first()).toHaveText('site');

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(column(page, 'Domains').getByText('api (missing link)')).toBeVisible();
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('of 100 routes, the one that differs is shown first', async ({ page, azure, state, serveAzure }) => {
  const routes = Array.from({ length: 100 }, (_, index) => [
    `route-${index}`,
    { originGroup: 'web', domains: ['www'], patternsToMatch: [`/section-${index}/*`] },
  ]);
  const ids = await applyProfile(azure, state, { endpoints: { main: Object.fromEntries(routes) } });
  azure.account.update(ids.route('main', 'route-42'), { originGroup: { id: ids.originGroup('backend') } });
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);

  const shown = column(page, 'Routes').getByRole('listitem');
  await expect(shown).toHaveText([/route-42/]);
  await expect(region(page, 'Routing')).toContainText('1 of 100');
  await region(page, 'Routing').getByRole('searchbox').fill('/section-77');
  await expect(shown).toHaveText([/route-77/]);
  await page.reload();
  await expect(shown).toHaveText([/route-77/]);
  await button(region(page, 'Routing'), /^Show all/).click();
  await expect(shown).toHaveCount(100);
});
