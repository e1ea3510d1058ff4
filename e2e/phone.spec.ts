import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listen } from '../mocks/listen.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { launch } from './support/launch.ts';
import { button, confirmButton, region, showView } from './support/screen.ts';
import { createShop } from './support/services.ts';

const CONFIGURATION = `
interval: 1s
notifications:
  channels:
    - { type: slack, url: { env: SLACK } }
`;

// What is left of a phone's screen beside the browser's own bars.
test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

test('a notification’s link leads through signing in to a confirmed Activate', async ({
  page,
  fastly,
  state,
  guard,
}) => {
  guard.allow(/status of 401/);
  const id = createShop(fastly);
  await state.record(id);
  const slack: string[] = [];
  const api = await listen(fastly.fetch);
  const receiver = await listen(async (request) => {
    slack.push(await request.text());
    return new Response();
  });
  const config = join(state.folder, 'driftline.yaml');
  await writeFile(config, CONFIGURATION);
  const server = await launch(
    ['serve', '--config', config, '--data-dir', join(state.folder, 'data'), '--allow-repairs'],
    { FASTLY_API_URL: api.url, FASTLY_API_KEY: fastly.token, SLACK: receiver.url },
  );
  const expectUsable = async (): Promise<void> => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  };
  try {
    await expect.poll(() => slack[0]).toContain('Driftline is watching');
    fastly.account.deactivate(id);
    await expect.poll(() => slack[1]).toContain('Service deactivated');
    const link = /<(http[^|]+)\|/.exec(slack[1] ?? '')?.[1] ?? '';

    await page.goto(link);
    await expect(page.getByRole('heading')).toContainText('access token');
    await expectUsable();
    await page.goto(server.link);
    await expect(page).toHaveURL(link);

    const activate = button(page, /^Activate/);
    await expect(activate).toBeInViewport({ ratio: 1 });
    await expect(region(page, 'Outage')).toBeHidden();
    await showView(page, 'Timeline');
    await expect(button(region(page, 'Outage'), /^Activate/)).toBeInViewport({ ratio: 1 });
    await expect(button(page, 'Jump to…')).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await activate.tap();

    const dialog = page.getByRole('dialog');
    await expect(region(dialog, 'What changes')).toBeVisible();
    await expect(confirmButton(dialog)).toBeInViewport({ ratio: 1 });
    await expectUsable();
    expect(fastly.requests.writes()).toEqual([]);
    await confirmButton(dialog).tap();

    await expect(dialog.getByText('Repaired', { exact: true })).toBeInViewport();
    expect(fastly.account.activeVersion(id)).toBe(1);
    await expectUsable();
  } finally {
    await page.goto('about:blank');
    await server.stop();
    await Promise.all([api.close(), receiver.close()]);
  }
});
