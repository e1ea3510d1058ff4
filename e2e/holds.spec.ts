import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { PROPERTY, propertyWithLostRules, test } from './support/akamai.ts';
import { expect } from './support/fixtures.ts';
import { scanUnseen } from './support/scan.ts';
import { button, change, fleetRow, item, openService, pressTwice, region, review, showView } from './support/screen.ts';
import { createApi, createShop, deactivatedShop, EAST, WEST } from './support/services.ts';

function go(page: Page, screen: string): Promise<void> {
  return page.getByRole('navigation').getByRole('link', { name: screen }).click();
}

test('a held difference stays in view and is audited, until it is released', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  await state.record(id);
  fastly.account.change(id, { backend: [{ name: EAST, weight: 9 }] });
  await open();
  await openService(page, 'public-api');
  const east = change(page, EAST);
  const dialog = page.getByRole('dialog');

  await button(east, 'Hold…').click();
  await expect(button(dialog, 'Place hold')).toBeDisabled();
  await dialog.getByLabel('Reason').fill('Draining east');
  await dialog.getByLabel('Owner').fill('Priya');
  await pressTwice(button(dialog, 'Place hold'));

  await expect(east).toContainText(/Held by Priya until .*Draining east/);
  await expect(region(page, 'Status')).toContainText('1 held');
  await showView(page, 'History');
  await expect(item(region(page, 'Audit log'), 'hold placed')).toContainText('Draining east');

  await go(page, 'Fleet');
  await expect(fleetRow(page, 'public-api')).toContainText(/1 held.*Differs from state.*Held/);

  await openService(page, 'public-api');
  await button(east, 'Release…').click();
  await dialog.getByLabel('Reason').fill('East is back');
  await button(dialog, 'Release').click();

  await expect(button(east, 'Hold…')).toBeVisible();
  await showView(page, 'History');
  await expect(item(region(page, 'Audit log'), 'hold released')).toContainText('East is back');
  await go(page, 'Holds');
  await expect(page.getByRole('heading', { name: 'Nothing is held' })).toBeVisible();
  await expect(item(region(page, 'Ended'), 'Draining east')).toContainText('Released');
});

test('a held rule cannot be ticked, and is left out of the repair', async ({ page, akamai, state, serveAkamai }) => {
  await propertyWithLostRules(akamai, state);
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);
  const streaming = item(region(page, 'Rule tree'), 'Streaming');

  await streaming.getByRole('checkbox').check();
  await button(page, 'Hold selected…').click();
  await page.getByLabel('Reason').fill('Moved elsewhere');
  await button(page, 'Place hold').click();

  await expect(streaming).toContainText('Held');
  await expect(change(page)).toContainText(/Moved elsewhere.*Restore leaves out 1 problem on hold/);
  await expect(streaming.getByRole('checkbox')).toHaveCount(0);
  const changes = region(await review(button(page, 'Restore')), 'What changes');
  await expect(changes).toContainText('Security');
  await expect(changes).not.toContainText('Streaming');
});

test('a hold on a path shows what it would cover, and ends when a value changes', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const api = createApi(fastly);
  const shop = createShop(fastly);
  await state.record(api, shop);
  fastly.account.change(api, { backend: [{ name: WEST, weight: 5, port: 8443 }] });
  fastly.account.change(shop, { backend: [{ name: 'origin', weight: 7 }] });
  await open();
  await expect(button(page, '2 drifted')).toBeVisible();
  await go(page, 'Holds');
  await expect(page.getByRole('heading', { name: 'Nothing is held' })).toBeVisible();

  await button(page, 'Hold a path…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill('Load test');
  await dialog.getByLabel('Service').fill('*');
  await dialog.getByLabel('Path').fill('backend.*.weight');
  await expect(dialog).toContainText('A path is names joined by');
  await expect(button(dialog, 'Place hold')).toBeDisabled();
  await dialog.getByLabel('Path').fill('backend > * > weight');
  await expect(region(dialog, 'What it covers now').getByRole('listitem')).toHaveText([/api.*weight/, /shop.*weight/]);
  await dialog.getByLabel('Until a time').check();
  await dialog.getByLabel('End, in local time').fill('2020-01-01T09:00');
  await expect(dialog).toContainText('Choose a time in the future');
  await expect(button(dialog, 'Place hold')).toBeDisabled();
  await dialog.getByLabel('End, in local time').fill('2999-01-01T09:00');
  await expect(dialog).toContainText('A hold lasts a year at most');
  await expect(button(dialog, 'Place hold')).toBeDisabled();
  await dialog.getByLabel('Until the value changes').check();
  await button(dialog, 'Place hold').click();
  await expect(region(page, 'In force')).toContainText(/until the value changes.*Load test.*covers 2 problems/);

  fastly.account.change(shop, { backend: [{ name: 'origin', weight: 8 }] });
  await scanUnseen(page);
  await expect(item(region(page, 'Ended'), 'Load test')).toContainText('The value changed');
});

test('an outage is held only by name, and with a warning', async ({ page, fastly, state, open }) => {
  await deactivatedShop(fastly, state);
  await open();
  await openService(page, 'shop');
  const dialog = page.getByRole('dialog');
  const outage = change(page, 'Critical');

  await button(page, 'Hold a path…').click();
  await expect(dialog).toContainText('It leaves out 1 critical problem');
  await dialog.getByLabel('Reason').fill('Maintenance');
  await button(dialog, 'Place hold').click();
  await expect(region(page, 'Changes')).toContainText('Held by');
  await expect(button(outage, /^Activate/).first()).toBeVisible();

  await button(outage, 'Hold…').click();
  await expect(dialog).toContainText('nobody is paged');
  await dialog.getByLabel('Reason').fill('Off on purpose');
  await button(dialog, 'Hold critical problem').click();
  await expect(outage).toContainText('Off on purpose');
  await expect(region(page, 'Status')).toContainText('Not serving');
  expect(fastly.requests.writes()).toEqual([]);
});

test('standby is set and ended on the page, each with a reason', async ({ page, fastly, state, open }) => {
  await deactivatedShop(fastly, state);
  await open();
  await openService(page, 'shop');
  const dialog = page.getByRole('dialog');

  await button(page, 'Make standby…').click();
  await expect(dialog).toContainText('nobody is alerted when this service is off');
  await expect(button(dialog, 'Make standby')).toBeDisabled();
  await dialog.getByLabel('Reason').fill('The idle half');
  await button(dialog, 'Make standby').click();
  await expect(region(page, 'Status')).toContainText('Off, on standby');
  await showView(page, 'History');
  await expect(item(region(page, 'Audit log'), 'Put on standby')).toContainText('The idle half');

  await go(page, 'Holds');
  await item(region(page, 'Standby'), 'The idle half').getByRole('link', { name: 'shop' }).click();
  await button(page, 'End standby…').click();
  await expect(dialog).toContainText('It will count as down at once');
  await dialog.getByLabel('Reason').fill('Going live');
  await button(dialog, 'End standby').click();
  await expect(region(page, 'Status')).toContainText('Not serving');
  await showView(page, 'History');
  await expect(item(region(page, 'Audit log'), 'Taken off standby')).toContainText('Going live');
});

test('what the configuration keeps quiet is listed, and cannot be changed here', async ({
  page,
  fastly,
  state,
  open,
}) => {
  await deactivatedShop(fastly, state);
  const config = join(state.folder, 'driftline.yaml');
  const ignore = [{ path: 'backend > * > first_byte_timeout', reason: 'The tuner owns it.' }];
  await writeFile(config, JSON.stringify({ standby: ['shop'], ignore }));
  await open({ config });

  await page.getByRole('link', { name: '1 ignored, 1 on standby' }).click();
  await expect(region(page, 'Ignored')).toContainText(/The tuner owns it.*1 change ignored/);
  await region(page, 'Standby').getByRole('link', { name: 'shop' }).click();

  await expect(region(page, 'Status')).toContainText('1 ignored');
  await expect(region(page, 'Holds')).toContainText('can only be changed there');
  await expect(button(page, /standby…$/)).toHaveCount(0);
});
