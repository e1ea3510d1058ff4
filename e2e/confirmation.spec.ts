import { setTimeout as sleep } from 'node:timers/promises';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { scanUnseen } from './support/scan.ts';
import { button, confirmAndClose, confirmButton, openService, region, review, showView } from './support/screen.ts';
import { createApi, deactivatedShop, dropEast, EAST, POOL, WEST } from './support/services.ts';

test('Cancel, Escape and a stray Enter write nothing', async ({ page, fastly, state, open }) => {
  const id = await deactivatedShop(fastly, state);
  await open();
  const offer = button(region(page, 'Services'), /^Activate/);

  const dialog = await review(offer);
  await expect(button(dialog, 'Cancel')).toBeFocused();
  const link = page.url();
  await Promise.all([page.waitForResponse(/\/cancel$/), button(dialog, 'Cancel').click()]);
  await expect(offer).toBeFocused();

  await review(offer);
  await dialog.getByLabel('Reason').press('Enter');
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();

  await page.goto(link);
  await expect(dialog).toContainText('Only previewed');
  expect(fastly.requests.writes()).toEqual([]);
  expect(fastly.account.activeVersion(id)).toBeNull();
});

test('a change between the dialog and the confirmation writes nothing, and is shown', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  await state.record(id);
  dropEast(fastly, id);
  await open();
  const dialog = await review(button(page, /^Fix/));

  await dialog.getByLabel('Reason').fill('INC-7');
  fastly.account.change(id, { backend: [{ name: WEST, weight: 75 }] });
  await confirmButton(dialog).click();

  await expect(dialog.getByRole('status')).toContainText('Nothing was written');
  await expect(region(dialog, 'What changed since the review')).toContainText(/v2.*v3/);
  await expectAccessible(page);
  expect(fastly.requests.writes()).toEqual([]);

  await review(button(dialog, 'Review again'));
  await expect(dialog.getByLabel('Reason')).toHaveValue('INC-7');
  fastly.account.change(id, { settings: { default_ttl: 5 } });
  await scanUnseen(page);
  await expect(region(dialog, 'What changed since the review')).toContainText(/v3.*v4/);

  await confirmAndClose(await review(button(dialog, 'Review again')));
  expect(fastly.account.members(id, POOL)).toContain(EAST);
  expect(fastly.account.object(id, 'backend', WEST)).toMatchObject({ weight: 75 });
});

test('a reload keeps the dialog, and the reason reaches the audit log', async ({ page, fastly, state, open }) => {
  const id = await deactivatedShop(fastly, state);
  await open();
  await openService(page, 'shop');
  const dialog = await review(button(page, /^Activate/));

  await page.reload();
  await dialog.getByLabel('Reason').fill('Checkout is down');
  await confirmAndClose(dialog);

  expect(fastly.account.activeVersion(id)).toBe(2);
  await showView(page, 'History');
  await expect(region(page, 'Audit log')).toContainText('Checkout is down');
});

test('without --allow-repairs, the buttons are disabled and say why', async ({ page, fastly, state, open }) => {
  await deactivatedShop(fastly, state);
  await open({ allowRepairs: false });

  await expect(button(page, /^Activate/)).toBeDisabled();
  await expect(region(page, 'Services')).toContainText('--allow-repairs');

  await openService(page, 'shop');
  await expect(button(page, /^Activate/)).toBeDisabled();
  await expect(region(page, 'Changes')).toContainText('--allow-repairs');
  expect(fastly.requests.writes()).toEqual([]);
});

test('a lock taken during the review blocks the repair until it is overridden with a reason', async ({
  page,
  fastly,
  state,
  open,
  guard,
}) => {
  guard.allow(/status of 409/);
  const id = await deactivatedShop(fastly, state);
  await open();
  const dialog = await review(button(page, /^Activate/));

  await state.lock('sam@laptop');
  await confirmButton(dialog).click();
  await dialog.getByLabel('Override the lock', { exact: true }).check();
  await expect(dialog).toContainText('sam@laptop');
  await expectAccessible(page);
  await expect(confirmButton(dialog)).toBeDisabled();
  expect(fastly.requests.writes()).toEqual([]);

  await dialog.getByLabel(/^Reason/).fill('That apply has crashed');
  await confirmAndClose(dialog);
  expect(fastly.account.activeVersion(id)).toBe(2);
});

test('taking traffic off a backend needs the name of the service typed', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  fastly.account.change(id, (draft) => draft.removeMember(POOL, WEST));
  await state.record(id);
  fastly.account.change(id, (draft) => draft.addMember(POOL, WEST));
  await open();
  const dialog = await review(button(page, /^Fix/));

  await dialog.getByLabel(/^Type/).fill('public');
  await expect(confirmButton(dialog)).toBeDisabled();
  await dialog.getByLabel(/^Type/).fill('public-api');
  await confirmAndClose(dialog);

  expect(fastly.account.members(id, POOL)).toEqual([EAST]);
});

test('an interrupted repair stays in view until it is abandoned', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  await state.record(id);
  dropEast(fastly, id);
  fastly.faults.on({ method: 'PUT', path: /clone$/ }).disconnect({ afterEffect: true });
  await open();
  await openService(page, 'public-api');
  const dialog = await review(button(page, /^Fix/));

  await confirmButton(dialog).click();
  await expect(dialog.getByRole('status')).toContainText(/stopped part way.*v3/, { timeout: 30_000 });
  await page.keyboard.press('Escape');
  await button(page, 'Review repair').click();
  await expect(button(dialog, 'Finish')).toBeEnabled();
  await expectAccessible(page);
  await button(dialog, 'Abandon').click();
  await expect(dialog.getByRole('status')).toContainText('Abandoned');
  await button(dialog, 'Close').click();

  await expect(button(page, 'Review repair')).toBeHidden();
  expect(fastly.requests.writes()).toHaveLength(1);
  expect(fastly.account.activeVersion(id)).toBe(2);
});

test('an interrupted repair is finished, without repeating a step', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  await state.record(id);
  dropEast(fastly, id);
  const lift = fastly.faults.on({ method: 'PUT', path: /activate$/ }).respond(429, { headers: { 'retry-after': '1' } });
  await open();
  const dialog = await review(button(page, /^Fix/));

  await confirmButton(dialog).click();
  await expect(dialog.getByRole('status')).toContainText('stopped part way', { timeout: 30_000 });
  expect(fastly.account.activeVersion(id)).toBe(2);

  lift();
  await sleep(1000);
  await button(dialog, 'Finish').click();
  await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible();
  expect(fastly.account.activeVersion(id)).toBe(3);
  expect(fastly.account.members(id, POOL)).toContain(EAST);
});

test('a repair that the CDN refuses says why, and that the change is not complete', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  await state.record(id);
  dropEast(fastly, id);
  fastly.faults.on({ method: 'PUT', path: /activate$/ }).respond(400, { body: { msg: 'Version is not valid' } });
  await open();
  const dialog = await review(button(page, /^Fix/));

  await confirmButton(dialog).click();

  await expect(dialog.getByRole('status')).toContainText(/failed.*Version is not valid.*not complete/);
  await expect(button(dialog, 'Review again')).toBeEnabled();
  await expectAccessible(page);
  expect(fastly.account.activeVersion(id)).toBe(2);
});
