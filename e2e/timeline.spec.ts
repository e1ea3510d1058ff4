import type { Locator, Page } from '@playwright/test';
import type { FastlySimulator } from '../mocks/fastly/simulator.ts';
import { test as base, expect } from './support/fixtures.ts';
import { button, change, item, openService, region, showView } from './support/screen.ts';
import { createShop } from './support/services.ts';

const test = base.extend<{ shop: string }>({
  /** A service that matches its state, with its page open. */
  shop: [
    async ({ page, fastly, state, serve }, use) => {
      const id = createShop(fastly);
      await state.record(id);
      await page.goto((await serve()).link);
      await openService(page, 'shop');
      await expect(region(page, 'Status')).toContainText('Matches state');
      await showView(page, 'Timeline');
      await use(id);
    },
    { auto: true },
  ],
});

// Half an hour off, so that local time never passes for UTC.
test.use({ timezoneId: 'Asia/Kolkata', locale: 'en-GB' });

function setTimeoutAs(who: string, { account }: FastlySimulator, id: string, ms: number): void {
  account.as(who).change(id, { backend: [{ name: 'origin', first_byte_timeout: ms }] });
}

async function scanUntil(page: Page, value: string): Promise<void> {
  await showView(page, 'Changes');
  await button(page, 'Refresh').click();
  await expect(item(region(page, 'Changes'), 'first_byte_timeout')).toContainText(value);
  await showView(page, 'Timeline');
}

function past(page: Page): Locator {
  return region(page, /^As it was on/);
}

function chartOf(panel: Locator): Locator {
  return panel.locator('.recharts-wrapper');
}

/** A point in the top lane, at a share of the chart's width. */
async function pointIn(panel: Locator, share: number): Promise<{ x: number; y: number }> {
  await chartOf(panel).hover();
  const box = await chartOf(panel).boundingBox();
  if (!box) throw new Error('The chart is not drawn.');
  return { x: box.x + box.width * share, y: box.y + 15 };
}

async function dragAcross(panel: Locator, fromShare: number, toShare: number): Promise<void> {
  const { mouse } = panel.page();
  const [start, end] = [await pointIn(panel, fromShare), await pointIn(panel, toShare)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 4 });
  await mouse.up();
}

function parameter(page: Page, name: string): number {
  return Number(new URL(page.url()).searchParams.get(name));
}

test('an outside edit appears with its author, and an earlier moment opens by its URL', async ({
  page,
  fastly,
  shop,
}) => {
  test.slow();
  const difference = change(page, 'first_byte_timeout');
  await showView(page, 'Changes');
  setTimeoutAs('Dana', fastly, shop, 45_000);

  // Nothing is pressed: the next scan must find it.
  await expect(difference).toContainText('by Dana', { timeout: 45_000 });
  await showView(page, 'Timeline');
  const { x, y } = await pointIn(region(page, 'Timeline'), 0.995);
  await page.mouse.click(x, y);
  await expect(past(page)).toContainText('45000');
  const link = page.url();
  await button(past(page), 'Back to now').click();

  setTimeoutAs('Lee', fastly, shop, 60_000);
  await scanUntil(page, '60000');
  await page.goto(link);

  await expect(item(region(past(page), 'Differences then'), 'first_byte_timeout')).toContainText(/15000.*45000/);
  await expect(past(page).getByRole('heading', { level: 2 })).toBeInViewport();
  await expect(past(page)).toContainText('Differs from state');
  await expect(past(page).getByRole('checkbox')).toHaveCount(0);

  await button(past(page), 'Next change').click();
  await expect(region(past(page), 'Differences then')).toContainText(/15000.*60000/);
  await expect(region(past(page), 'What had just happened')).toContainText(/v3.*by Lee.*45000.*60000/);
});

test('a moment that nobody read is a gap, and leads to the nearest good read', async ({ page }) => {
  await page.goto(`${page.url()}&at=${Date.UTC(2020, 0, 1)}`);

  await expect(past(page).getByText(/^A gap/)).toBeInViewport();
  await expect(past(page)).not.toContainText('Matches state');

  await past(page).getByRole('link').click();
  await expect(past(page)).toContainText('Matches state');
});

test('dragging zooms a timeline, and there is a way back', async ({ page }) => {
  await test.step('a service', async () => {
    await dragAcross(region(page, 'Timeline'), 0.75, 0.25);
    await expect(page).toHaveURL(/from=\d+&to=\d+/);
    await expect(past(page)).toBeHidden();
    await button(page, 'Reset zoom').click();
    await expect(page).not.toHaveURL(/from=/);
  });

  await test.step('the fleet', async () => {
    await page.getByRole('main').getByRole('link', { name: 'Fleet' }).click();
    await dragAcross(region(page, 'Open problems'), 0.5, 0.75);
    await expect(page).toHaveURL(/from=\d+&to=\d+/);
    const [from, to] = [parameter(page, 'from'), parameter(page, 'to')];
    expect((to - from) / 3_600_000).toBeCloseTo(6, 0);
    await expect(page.getByRole('link', { name: 'Export problems as CSV' })).toHaveAttribute(
      'href',
      new RegExp(`^/api/episodes\\?format=csv&from=${from}&to=${to}(&|$)`),
    );
    await page.goBack();
    await expect(page.getByRole('radio', { name: '24 h' })).toBeChecked();
  });
});

test("keys zoom and move a service's timeline, and the fleet's", async ({ page }) => {
  const to = Date.UTC(new Date().getUTCFullYear(), new Date().getUTCMonth() - 1);
  const hours = (): number[] => ['from', 'to'].map((name) => (parameter(page, name) - to) / 3_600_000);
  const { origin } = new URL(page.url());
  for (const screen of [`${page.url()}&`, `${origin}/?`]) {
    await page.goto(`${screen}from=${to - 8 * 3_600_000}&to=${to}`);
    await expect(button(page, 'Zoom in')).toBeVisible();
    for (const [key, expected] of [
      ['+', [-6, -2]],
      ['[', [-8, -4]],
      ['-', [-10, -2]],
      [']', [-6, 2]],
    ] as const) {
      await page.keyboard.press(key);
      await expect.poll(hours).toEqual(expected);
    }
  }
});

test.describe('on a phone', () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test('a finger zooms too', async ({ page }) => {
    const timeline = region(page, 'Timeline');
    const [start, middle, end] = [
      await pointIn(timeline, 0.2),
      await pointIn(timeline, 0.5),
      await pointIn(timeline, 0.8),
    ];
    const screen = await page.context().newCDPSession(page);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [start] });
    for (const point of [middle, end])
      await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [point] });
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

    await expect(button(page, 'Reset zoom')).toBeVisible();
  });
});

test('two versions can be compared', async ({ page, fastly, shop }) => {
  setTimeoutAs('Dana', fastly, shop, 45_000);
  setTimeoutAs('Lee', fastly, shop, 60_000);
  await scanUntil(page, '60000');

  await button(page, 'Compare…').click();
  await page.getByRole('radio', { name: 'Versions' }).click();
  await page.getByRole('combobox', { name: 'From' }).selectOption('v1');
  await page.getByRole('combobox', { name: 'To' }).selectOption('v2');
  await page.reload();

  await expect(item(region(page, 'From v1 to v2'), 'first_byte_timeout')).toContainText(/v1.*15000.*v2.*45000/);
  await button(page, 'Swap').click();
  await expect(item(region(page, 'From v2 to v1'), 'first_byte_timeout')).toContainText(/v2.*45000.*v1.*15000/);
});

test('UTC applies to every time, and is remembered', async ({ page }) => {
  const noon = Date.UTC(2020, 0, 1, 12);
  await page.goto(`${page.url()}&at=${noon}&from=${noon - 1_200_000}&to=${noon + 1_200_000}`);
  const chart = chartOf(region(page, 'Timeline'));
  await expect(past(page)).toContainText('17:30:00');
  await expect(chart).toContainText('17:30');

  await page.getByRole('radio', { name: 'UTC' }).click();
  await expect(past(page)).toContainText('12:00:00 UTC');
  await expect(chart).toContainText('12:00');
  await expect(page.locator('time:not([title$=UTC])')).toHaveCount(0);

  await page.reload();
  await expect(region(page, 'Timeline')).toContainText('11:40 – 12:20 UTC');
});

test('the table gives the facts, and opens and compares moments, by keyboard', async ({ page, fastly, shop }) => {
  setTimeoutAs('Dana', fastly, shop, 45_000);
  await scanUntil(page, '45000');
  const row = (table: string, text: string): Locator =>
    page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: text }).first();

  await page.getByRole('radio', { name: 'Chart' }).press('ArrowRight');
  await expect(row('Problems', 'first_byte_timeout')).toContainText(/New.*Dana/);
  await expect(row('Events', 'v2')).toContainText(/45000.*Activation.*Dana/);

  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(past(page)).toBeFocused();
  await expect(region(past(page), 'Differences then')).toContainText('45000');
  await page.keyboard.press('Escape');
  await expect(row('Problems', 'first_byte_timeout').getByRole('link')).toBeFocused();

  await row('Health and gaps', 'Drifted').getByRole('checkbox').press('Space');
  await row('Health and gaps', 'In sync').getByRole('checkbox').press('Space');
  await page.keyboard.press('Enter');
  await expect(region(page, 'What changed on the CDN')).toContainText(/first_byte_timeout.*15000.*45000/);

  await page.getByRole('main').getByRole('link', { name: 'Fleet' }).press('Enter');
  await expect(page.getByRole('radio', { name: 'Chart' })).toBeChecked();
  await page.getByRole('radio', { name: 'Chart' }).press('ArrowRight');
  await expect(row('Periods', 'No good read')).toBeVisible();
  await expect(row('Problems', 'shop')).toContainText(/first_byte_timeout.*Dana/);
  await row('Problems', 'shop').getByRole('link').press('Enter');
  await expect(region(past(page), 'Differences then')).toContainText('45000');
});
