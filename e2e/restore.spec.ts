import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { FastlySimulator } from '../mocks/fastly/simulator.ts';
import { expect, test } from './support/fixtures.ts';
import {
  button,
  change,
  confirmAndClose,
  confirmButton,
  item,
  openService,
  region,
  review,
  showView,
} from './support/screen.ts';
import { createShop } from './support/services.ts';
import type { StateFile } from './support/state-file.ts';

const REPAIR = /\/api\/repairs\/[^/]+$/;
const HEADER = { name: 'cors', action: 'set', type: 'response', dst: 'http.X-Cors', response_condition: 'is_api' };

/** Dana changed a time-out and a port, and deleted a header together with its condition. */
async function driftedShop({ account }: FastlySimulator, state: StateFile): Promise<string> {
  const id = account.createService({
    name: 'shop',
    domain: [{ name: 'shop.example.com' }],
    backend: [{ name: 'origin', address: 'origin.example.com', first_byte_timeout: 15_000, port: 443 }],
    condition: [{ name: 'is_api', type: 'RESPONSE', statement: 'req.url ~ "^/api"' }],
    header: [{ ...HEADER, src: '"*"' }],
  });
  await state.record(id);
  account.as('Dana').change(id, (draft) => {
    draft.apply({ backend: [{ name: 'origin', first_byte_timeout: 45_000, port: 8443 }] });
    draft.remove('header', 'cors');
    draft.remove('condition', 'is_api');
  });
  return id;
}

async function tick(page: Page, ...names: RegExp[]): Promise<void> {
  for (const name of names) await page.getByRole('checkbox', { name }).check();
}

test('ticked differences are repaired with their prerequisite, and undone', async ({ page, fastly, state, open }) => {
  const id = await driftedShop(fastly, state);
  await open();
  await openService(page, 'shop');
  const differences = region(page, 'Changes').getByRole('listitem');

  await tick(page, /first_byte_timeout$/, /cors$/);
  const dialog = await review(button(page, 'Restore selected'));
  await expect(region(dialog, 'What changes').getByRole('listitem')).toHaveCount(3);
  await expect(item(region(dialog, 'What changes'), 'Comes along')).toContainText(/is_api.*because.*cors/);
  await confirmAndClose(dialog);

  expect(fastly.account.activeVersion(id)).toBe(3);
  expect(fastly.account.object(id, 'header', 'cors')).toMatchObject(HEADER);
  await expect(differences).toHaveText([/port.*443.*8443$/]);

  await showView(page, 'History');
  await review(button(region(page, 'Repairs'), 'Undo…'));
  await dialog.getByLabel(/^Type/).fill('shop');
  await confirmButton(dialog).click();
  await expect(dialog.getByRole('status')).toContainText(/^Undone/);
  await button(dialog, 'Close').click();

  expect(fastly.account.object(id, 'backend', 'origin')).toMatchObject({ first_byte_timeout: 45_000 });
  await expect(button(region(page, 'Repairs'), 'Undone')).toBeVisible();
  await showView(page, 'Changes');
  await expect(differences).toHaveCount(4);
});

test('leaving a draft keeps the selection, and changes nothing that is served', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = await driftedShop(fastly, state);
  await open();
  await openService(page, 'shop');
  await tick(page, /port$/);

  const dialog = await review(button(page, 'Restore selected'));
  await button(dialog, 'Leave as draft').click();
  await button(dialog, 'Make draft').click();

  await expect(dialog.getByRole('status')).toContainText('Nothing that is served has changed');
  await expect(region(dialog, 'What the draft changes').getByRole('listitem')).toHaveText([/port/]);
  await expect(button(dialog, 'Undo…')).toBeHidden();
  expect(fastly.account.activeVersion(id)).toBe(2);
});

test('a double click and a second tab run a repair once', async ({ page, context, fastly, state, open }) => {
  const id = await driftedShop(fastly, state);
  await open();
  const dialog = await review(button(page, 'Restore'));
  const tab = await context.newPage();
  const [prepared] = await Promise.all([tab.waitForResponse(REPAIR).then((read) => read.json()), tab.goto(page.url())]);
  // The second tab does not hear that the first has confirmed.
  await tab.route(REPAIR, (route) => route.fulfill({ json: prepared }));

  await confirmButton(dialog).dblclick();
  await Promise.all([tab.waitForResponse(/\/confirm$/), confirmButton(tab.getByRole('dialog')).click()]);
  await tab.unrouteAll();

  await expect(tab.getByText('Repaired', { exact: true })).toBeVisible();
  expect(fastly.requests.writes().filter(({ path }) => /(clone|activate)$/.test(path))).toHaveLength(2);
  expect(fastly.account.activeVersion(id)).toBe(3);
  await tab.close();
});

test('an interrupted repair shows how far it got, and is rolled back', async ({ page, fastly, state, open }) => {
  const id = createShop(fastly);
  fastly.account.change(id, { backend: [{ name: 'origin', port: 443 }] });
  await state.record(id);
  fastly.account.change(id, { backend: [{ name: 'origin', port: 8443 }] });
  fastly.account.setComment(id, 'Edited by hand');
  // The comment belongs to no version, so it is written after the activation.
  const lift = fastly.faults
    .on({ method: 'PUT', path: /^\/service\/[^/]+$/ })
    .respond(429, { headers: { 'retry-after': '1' } });
  await open();
  await openService(page, 'shop');
  const dialog = await review(button(change(page, '8443'), 'Restore'));
  await button(dialog, /^Restore every difference/).click();
  await expect(region(dialog, 'What changes')).toContainText('comment');

  await confirmButton(dialog).click();
  await expect(dialog).toContainText('Checked against the CDN', { timeout: 30_000 });
  await expect(dialog).toContainText(/steps done, \d not done/);
  await expect(item(region(dialog, 'Steps'), 'Not done').first()).toContainText('comment');
  expect(fastly.account.object(id, 'backend', 'origin')).toMatchObject({ port: 443 });

  lift();
  await sleep(1000);
  await button(dialog, 'Roll back…').click();
  await expect(region(dialog, 'What changes').getByRole('listitem')).toHaveText([/port/]);
  await confirmButton(dialog).click();
  await expect(dialog.getByRole('status')).toContainText(/^Undone/);
  await button(dialog, 'Close').click();

  expect(fastly.account.object(id, 'backend', 'origin')).toMatchObject({ port: 8443 });
  await expect(button(page, 'Review repair')).toBeHidden();
  await showView(page, 'History');
  await expect(button(region(page, 'Repairs'), 'Rolled back')).toBeVisible();
});
