import type { Locator, Page } from '@playwright/test';
import { expectAccessible, expectAccessibleLayout } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { button, dropFile, region, review, showView } from './support/screen.ts';

// Nothing here repairs a service, so the tests can share one demo.
const test = base.extend({
  baseURL: ({ sharedDemo }, use) => use(sharedDemo),
});

// One worker, and so one demo.
test.describe.configure({ mode: 'default', timeout: 180_000 });

const DIALOG = '[role=dialog]';
const PHONE = { width: 390, height: 844 };

async function check(shown: Locator, within?: string): Promise<void> {
  await expect(shown.first()).toBeVisible();
  await expect(shown.page().getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await expectAccessible(shown.page(), within);
}

/** For a screen whose layout differs on a phone, where it must also not scroll sideways. */
async function checkBothSizes(shown: Locator): Promise<void> {
  const page = shown.page();
  const desktop = page.viewportSize();
  await check(shown);
  await page.setViewportSize(PHONE);
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  await expectAccessibleLayout(page);
  await page.setViewportSize(desktop);
}

async function checkDialog(page: Page, open: Locator | (() => Promise<unknown>)): Promise<void> {
  await (typeof open === 'function' ? open() : open.first().click());
  await check(page.getByRole('dialog'), DIALOG);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function visitService(page: Page, name: string): Promise<void> {
  const { services } = await (await page.request.get('/api/fleet')).json();
  const { provider, id } = services.find((service) => service.name === name);
  await page.goto(`/services/${provider}/${encodeURIComponent(id)}`);
  await expect(region(page, 'Status')).toBeVisible();
}

test('the fleet and a Fastly service', async ({ page }) => {
  await page.goto('/');
  await checkBothSizes(region(page, 'Open problems').getByRole('application'));
  await checkDialog(page, button(page, 'Import'));
  await checkDialog(page, () => review(button(region(page, 'Services'), /^Activate/).first()));
  await page.getByRole('radio', { name: 'Table' }).click();
  await check(region(page, 'Open problems').getByRole('table'));
  await page.getByRole('radio', { name: 'Chart' }).click();

  await visitService(page, 'www');
  await checkBothSizes(region(page, 'Changes'));
  await checkDialog(page, button(page, 'Keep in code…'));
  await checkDialog(page, button(page, 'Make standby…'));
  await showView(page, 'History');
  await checkBothSizes(region(page, 'Audit log'));
});

test('accepting, holding, a past moment and a comparison', async ({ page }) => {
  await visitService(page, 'handbook');
  await checkDialog(page, button(page, 'Accept…'));

  await visitService(page, 'shop-eu');
  await checkDialog(page, button(page, 'Hold…'));
  await showView(page, 'Timeline');
  await page.getByRole('radio', { name: 'Table' }).click();
  await page.getByRole('table', { name: 'Problems' }).getByRole('link').first().click();
  await checkBothSizes(region(page, 'Differences then'));
  await button(page, 'Compare…').click();
  await page.getByRole('radio', { name: 'Versions' }).click();
  await check(page.getByRole('combobox', { name: 'From' }));
});

test('a WAF on its service’s page, and a certificate on its own', async ({ page }) => {
  await visitService(page, 'shop-us');
  await checkBothSizes(button(region(page, 'Changes'), 'Restore'));
  await checkDialog(page, () => review(button(page, 'Restore').first()));

  await visitService(page, 'checkout (extended validation)');
  await checkBothSizes(region(page, 'Changes'));
  await expect(region(page, 'Changes')).not.toContainText('Author unknown');
});

test('a rule tree and a diagram, with their repairs', async ({ page }) => {
  await visitService(page, 'streams-eu');
  await checkBothSizes(region(page, 'Changes'));
  await checkDialog(page, () => review(button(page, 'Restore').first()));

  await visitService(page, 'bookings');
  await checkBothSizes(region(page, 'Changes'));
  await checkDialog(page, () => review(button(page, 'Restore').first()));
});

test('Holds, Activity, Sources, and the pages that stand in for a screen', async ({ page, guard }) => {
  await page.goto('/holds');
  await button(page, 'Hold a path…').click();
  await page.getByLabel('Service', { exact: true }).fill('shop-*');
  await page.getByLabel('Reason').fill('Moving origins');
  await checkBothSizes(page.getByText(/^Matches \d+ services/));
  await page.getByLabel('Path', { exact: true }).fill('comment');
  await button(page, 'Place hold').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await checkBothSizes(region(page, 'In force'));
  await checkDialog(page, button(page, 'Release…'));

  await page.goto('/activity?from=0');
  await checkBothSizes(page.getByText('Moving origins'));

  await page.goto('/sources');
  await button(page, 'Test all').click();
  await checkBothSizes(page.getByRole('list', { name: 'Test results' }));
  await dropFile(page, 'dropped.tfstate', JSON.stringify({ version: 4, serial: 1, lineage: 'a', resources: [] }));
  await check(button(page, 'Add state'), DIALOG);
  await checkDialog(page, async () => {
    await button(page, 'Add state').click();
    await expect(page.getByText('State added')).toBeVisible();
  });
  await checkDialog(page, button(page, 'Remove…'));

  await page.goto('/no/such/page');
  await check(page.getByText('There is no such page'));
  await checkDialog(page, () => page.keyboard.press('ControlOrMeta+k'));
  await checkDialog(page, () => page.keyboard.press('?'));

  guard.allow(/status of 401/);
  await page.route('/api/**', (route) => route.fulfill({ status: 401, json: { error: 'Sign in.' } }));
  await page.goto('/');
  await check(page.getByText('Open your sign-in link'));
});

test('the reviews, and one with hazards', async ({ page }) => {
  await page.goto('/review');
  await checkBothSizes(region(page, 'Plans'));
  await page.getByRole('link', { name: /Remove boxoffice/ }).click();
  await checkBothSizes(region(page, 'Hazards'));
});

test('Changes, with one edit on several services opened', async ({ page }) => {
  await page.goto('/changes?author=marco&kind=activation&from=1');
  await button(page, /^Services of/)
    .first()
    .click();
  await button(page, 'Diff of fonts').click();
  await checkBothSizes(page.getByRole('link', { name: 'Open fonts at that moment' }));
});
