// The code and the API have names of their own for things. No screen may show them.
import type { Page } from '@playwright/test';
import { TERMS } from '../src/core/text/terms.ts';
import { test as base, expect } from './support/fixtures.ts';
import { region, showView } from './support/screen.ts';

const test = base.extend({
  baseURL: ({ sharedDemo }, use) => use(sharedDemo),
});

// One worker, and so one demo.
test.describe.configure({ mode: 'default', timeout: 180_000 });

/** A rule's id, such as `fastly/unmanaged-domain`, is an API name that people search for. */
const PRIVATE_WORDS =
  /(?<![\w/-])(episode|absorb|provisional|ahead of state|flagged|regress|retired|reconstruct|verdict|observation|lapse|versionless|lineage|finding|unmanaged)/i;

/** Of what is shown, and of what only a screen reader or a pointer reveals. */
async function expectEverydayWords(page: Page): Promise<void> {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  const shown = (await page.locator('body').innerText()).split('\n');
  const hidden = await page.evaluate(() => {
    const names = ['aria-label', 'aria-description', 'title', 'placeholder', 'alt'];
    return [...document.body.querySelectorAll('*')].flatMap((element) => [
      ...names.map((name) => element.getAttribute(name)),
      element.matches('title, option') ? element.textContent : null,
    ]);
  });
  expect
    .soft(
      [...new Set([await page.title(), ...shown, ...hidden])].filter((line) => PRIVATE_WORDS.test(line ?? '')),
      page.url(),
    )
    .toEqual([]);
}

async function expectOfChartAndTable(page: Page): Promise<void> {
  for (const name of ['Table', 'Chart']) {
    await page.getByRole('radio', { name }).first().click();
    await expectEverydayWords(page);
  }
}

test('every tab, the palette and the list of keys', async ({ page }) => {
  await page.goto('/');
  await expect(region(page, 'Services')).toBeVisible();
  await expectOfChartAndTable(page);
  for (const tab of await page.getByRole('navigation', { name: 'Main' }).getByRole('link').all()) {
    await tab.click();
    await expect(tab).toHaveAttribute('aria-current', 'page');
    await expectEverydayWords(page);
  }
  for (const key of ['ControlOrMeta+k', '?']) {
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog')).toBeVisible();
    await expect.soft(page.getByRole('dialog')).not.toContainText(PRIVATE_WORDS, { useInnerText: true, timeout: 100 });
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
});

test('every review', async ({ page }) => {
  await page.goto('/review');
  const { reviews } = await (await page.request.get('/api/reviews')).json();
  expect(reviews.length).toBeGreaterThan(0);
  for (const { id } of reviews) {
    await page.goto(`/review/${id}`);
    await expectEverydayWords(page);
  }
});

test('every view of each service that has a problem', async ({ page }) => {
  await page.goto('/');
  const { services } = await (await page.request.get('/api/fleet')).json();
  const troubled = services.filter(({ verdicts }) => verdicts.health !== 'in-sync');
  expect(troubled.length).toBeGreaterThan(4);
  for (const { provider, id } of troubled) {
    await page.goto(`/services/${provider}/${encodeURIComponent(id)}`);
    await expectEverydayWords(page);
    for (const view of ['Configuration', 'History', 'Timeline'] as const) {
      await showView(page, view);
      await expectEverydayWords(page);
    }
    await expectOfChartAndTable(page);
  }
});

test('a term explains itself to the keyboard and to a finger', async ({ browser, sharedDemo }) => {
  const page = await browser.newPage({ hasTouch: true });
  await page.goto(sharedDemo);
  const { meaning } = TERMS.state;
  const term = page.getByRole('button', { name: /^\d+ states$/ }).first();
  await term.tap();
  await expect(page.getByRole('tooltip')).toHaveText(meaning);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('tooltip', { name: meaning })).toBeHidden();
  await page.keyboard.press('Shift+Tab');
  await expect(page.getByRole('tooltip')).toHaveText(meaning);
  await page.close();
});
