import { writeFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import { references } from '../mocks/azure/console/declarations.ts';
import { idsAt } from '../mocks/azure/json.ts';
import { overlayResource, profileResources, stateDocument } from '../mocks/azure/terraform.ts';
import { expectAccessible } from './support/axe.ts';
import { type Azure, applyProfile, changeTo, column, PROFILE, part, test } from './support/azure.ts';
import { expect } from './support/fixtures.ts';
import {
  button,
  change,
  confirmAndClose,
  confirmButton,
  fleetRow,
  openService,
  region,
  review,
  showView,
} from './support/screen.ts';

/** The names of the domains that a route answers on, with `default` for its endpoint's. */
function hostsOf({ account }: Azure, route: string): string[] {
  const { properties } = account.get(route);
  const names = idsAt(properties, 'customDomains').map((id) => id.slice(id.lastIndexOf('/') + 1));
  return properties.linkToDefaultDomain === 'Enabled' ? [...names, 'default'] : names;
}

/** Notes a route's hosts whenever a request arrives, so that a value that lasts only for one step is seen too. */
function watchHosts(azure: Azure, route: string): Set<string> {
  const seen = new Set<string>();
  azure.observers.push(() => {
    for (const host of hostsOf(azure, route)) seen.add(host);
  });
  return seen;
}

function refusedWrites({ requests }: Azure): unknown[] {
  return requests.writes().filter(({ status }) => status >= 400);
}

async function typeNameAndConfirm(dialog: Locator): Promise<void> {
  await expect(confirmButton(dialog)).toBeDisabled();
  await dialog.getByLabel(`Type “${PROFILE}” to confirm`).fill(PROFILE);
  await confirmAndClose(dialog);
}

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

  await expect(region(page, 'Status')).toContainText('Matches state');
  await expect(change(page).or(region(page, 'Worth knowing'))).toHaveCount(0);
  await showView(page, 'Configuration');
  await expect(region(page, 'Routing')).toContainText('No drift in any link');
  await expect(part(page, 'Routes', 'site')).toHaveAccessibleDescription(/From www\.example\.com\s*\. To web/);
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

test('Link domains puts back a lost domain in one pass', async ({ page, azure, state, serveAzure }) => {
  const ids = await applyProfile(azure, state);
  const route = ids.route('main', 'site');
  azure.account.update(route, { customDomains: references(ids.domain('www')) });
  const seen = watchHosts(azure, route);
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);

  const dialog = await review(await changeTo(page, 'site', 'Link domains'));
  await expect(dialog).toContainText('shop.example.com');
  expect(azure.requests.writes()).toEqual([]);
  await confirmAndClose(dialog);

  expect(hostsOf(azure, route).sort()).toEqual(['shop', 'www']);
  expect(azure.account.get(route).properties.originPath).toBe('/site');
  expect(seen).not.toContain('default');
  expect(refusedWrites(azure)).toEqual([]);
  await expect(region(page, 'Status')).toContainText('Matches state');
  await expect(region(page, 'Routing')).toContainText('No drift in any link');
});

test('Disable default domain links a domain with it, in one pass', async ({ page, azure, state, serveAzure }) => {
  const ids = await applyProfile(azure, state, {
    domains: { www: 'www.example.com' },
    endpoints: { main: { site: { originGroup: 'web' } } },
  });
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);
  await expect(change(page).or(region(page, 'Worth knowing'))).toHaveCount(0);

  // Alone, it would leave the route with no domain.
  await (await changeTo(page, 'site', 'Disable default domain')).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('cannot be confirmed');
  await review(button(dialog, /^Link “www.example.com” and disable/));
  await expect(region(dialog, 'Keep it in your code')).toContainText(/link_to_default_domain\s*= false/);
  await typeNameAndConfirm(dialog);

  expect(hostsOf(azure, ids.route('main', 'site'))).toEqual(['www']);
  expect(refusedWrites(azure)).toEqual([]);
  // What was asked for is ahead of state, which is not drift.
  await expect(part(page, 'Routes', 'site')).toHaveAccessibleDescription(/From www\.example\.com\s*\. To/);
  await showView(page, 'Changes');
  await expect(region(page, 'Fixed live, not yet in code')).toBeVisible();
});

test('Remove domain takes it off its route and its WAF first, in one pass', async ({
  page,
  azure,
  state,
  serveAzure,
}) => {
  const { account } = azure;
  const waf = account.createWafPolicy({ name: 'storefrontwaf' });
  const ids = await applyProfile(azure, state, { securityPolicies: { edge: { waf, domains: ['www', 'shop'] } } });
  const route = ids.route('main', 'site');
  const seen = watchHosts(azure, route);
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);

  await typeNameAndConfirm(await review(await changeTo(page, 'shop.example.com', 'Remove domain')));

  expect(account.has(ids.domain('shop'))).toBe(false);
  expect(hostsOf(azure, route)).toEqual(['www']);
  expect(account.get(ids.securityPolicy('edge')).properties).toMatchObject({
    parameters: { associations: [{ domains: references(ids.domain('www')) }] },
  });
  expect(seen).not.toContain('default');
  expect(refusedWrites(azure)).toEqual([]);
  await expect(part(page, 'Domains', 'shop.example.com')).toHaveCount(0);
  await expect(region(page, 'Routing')).toContainText('No drift in any link');
});

test('a route’s last domain is not removed until a way is chosen', async ({ page, azure, state, serveAzure }) => {
  await applyProfile(azure, state);
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);

  await (await changeTo(page, 'api.example.com', 'Remove domain')).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('cannot be confirmed');
  await expect(confirmButton(dialog)).toBeDisabled();
  await expect(button(region(dialog, 'Choose a way to review'), /switch on the default domain/)).toBeVisible();
  await expect(button(dialog, /delete route “api”/)).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await expect(button(page, 'Change api.example.com')).toBeFocused();
  expect(azure.requests.writes()).toEqual([]);
});

test('a read-only connection’s menu says why it does nothing', async ({ page, azure, state, serveAzure }) => {
  await applyProfile(azure, state);
  await page.goto((await serveAzure({ allowRepairs: false })).link);
  await openService(page, PROFILE);

  await expect(await changeTo(page, 'shop.example.com', 'Remove domain')).toBeDisabled();
  await expect(page.getByRole('menu')).toContainText(/read-only/i);
});

test('a changed weight is on its card in full, however long the host is', async ({
  page,
  azure,
  state,
  serveAzure,
}) => {
  const ids = await applyProfile(azure, state);
  azure.account.update(ids.origin('web', 'west'), { weight: 7 });
  await page.goto((await serveAzure()).link);
  await openService(page, PROFILE);
  await showView(page, 'Configuration');

  const values = region(page, 'Routing').getByText(/^\d+ → 7$/);
  await values.scrollIntoViewIfNeeded();
  await expect(values).toBeInViewport({ ratio: 1 });
});
