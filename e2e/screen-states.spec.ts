import type { Page, Route } from '@playwright/test';
import { overviewOf } from '../src/engine/views/fleet-overview.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { postUnseen } from './support/scan.ts';
import { button, fleetRow } from './support/screen.ts';
import { createShop } from './support/services.ts';

type Answer = (route: Route) => Promise<void>;

const refusing =
  (status: number, error: string): Answer =>
  (route) =>
    route.fulfill({ status, json: { error } });
const emptying =
  (lists: object): Answer =>
  async (route) => {
    const response = await route.fetch();
    await route.fulfill({ json: { ...(await response.json()), ...lists } });
  };
const WORKING: Answer = (route) => route.continue();
const BROKEN = refusing(500, 'The disk is full.');
const FORBIDDEN = refusing(403, 'This needs the role viewer.');

const NO_FLEET = { services: [], unmanaged: [], faults: [], unconnected: [] };

interface Screen {
  path: string;
  api: RegExp;
  content: string;
  /** What it may say only while its data is current. */
  goodNews?: string;
  empty: { answer: Answer; words: RegExp };
}

function screensOf(serviceId: string): Screen[] {
  return [
    {
      path: '/',
      api: /\/api\/fleet\/overview/,
      content: 'shop',
      goodNews: 'Matches state',
      empty: { answer: emptying({ summary: overviewOf(NO_FLEET).summary }), words: /Nothing here to compare/ },
    },
    {
      path: `/services/fastly/${serviceId}`,
      api: new RegExp(`/api/services/fastly/${serviceId}\\?`),
      content: 'Timeline',
      goodNews: 'Matches state',
      empty: { answer: refusing(404, 'No state holds this service.'), words: /Service not found/ },
    },
    {
      path: '/activity',
      api: /\/api\/audit\?/,
      content: 'Moving origins',
      empty: { answer: emptying({ entries: [] }), words: /Nobody has acted/ },
    },
    {
      path: '/holds',
      api: /\/api\/holds$/,
      content: 'Moving origins',
      empty: { answer: emptying({ holds: [] }), words: /Nothing is held/ },
    },
    {
      path: '/sources',
      api: /\/api\/sources$/,
      content: 'terraform.tfstate',
      goodNews: 'Not locked',
      empty: { answer: emptying({ sources: [], connections: [] }), words: /No sources yet/ },
    },
  ];
}

/** Comes back to the tab until the page has asked again, which is sooner than its next poll. */
async function returnToTab(page: Page, until: () => Promise<boolean>): Promise<void> {
  await expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event('visibilitychange'))).then(until), { intervals: [200] })
    .toBe(true);
}

test('every screen says when it is loading, broken, forbidden, stale and empty', async ({
  page,
  fastly,
  state,
  serve,
  guard,
}) => {
  test.slow();
  guard.allow(/status of (403|404|500)/);
  const id = createShop(fastly);
  await state.record(id);
  const { link } = await serve();
  const url = (path: string): string => new URL(path, link).href;
  await page.goto(link);
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');
  const hold = { service: 'shop', path: ['backend'], reason: 'Moving origins', until: Date.now() + 3_600_000 };
  await postUnseen(page, '/holds', hold);

  const main = page.getByRole('main');
  for (const { path, api, content, goodNews, empty } of screensOf(id)) {
    await test.step(path, async () => {
      let release = (): void => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      let answer = BROKEN;
      const answerWith = (next: Answer, words: string | RegExp): Promise<void> => {
        answer = next;
        return returnToTab(page, () => page.getByText(words).first().isVisible());
      };
      const retryWith = async (next: Answer): Promise<void> => {
        const retry = button(main, /^Try (again|now)$/);
        await expect(retry).toBeEnabled();
        answer = next;
        // A poll may get there first and take the button away.
        await retry.evaluateAll((found: HTMLElement[]) => found[0]?.click());
      };
      // Loading, broken and forbidden look alike everywhere, so one screen speaks for the others.
      const checkSharedLook = async (): Promise<void> => {
        if (path === '/holds') await expectAccessible(page);
      };
      await page.route(api, (route) => released.then(() => answer(route)));

      await page.goto(url(path));
      await expect(main.getByRole('status', { name: 'Loading' })).toBeVisible();
      await checkSharedLook();

      release();
      await expect(main).toContainText(/could not be loaded.*The disk is full/);
      await checkSharedLook();

      await retryWith(FORBIDDEN);
      await expect(main).toContainText(/You may not see.*role viewer/);
      await checkSharedLook();

      await retryWith(WORKING);
      await expect(main).toContainText(content);
      if (goodNews) await expect(main).toContainText(goodNews);

      await answerWith(BROKEN, /is out of date/);
      await expect(page.getByRole('alert').filter({ hasText: 'out of date' })).toContainText(
        /The disk is full.*(ago|just now)/,
      );
      await expect(main).toContainText(content);
      if (goodNews) await expect(main.getByText(goodNews, { exact: true })).toHaveCount(0);
      await expectAccessible(page);

      await answerWith(empty.answer, empty.words);
      await expect(page.getByText(/is out of date/)).toBeHidden();
      await expectAccessible(page);
      await page.unrouteAll({ behavior: 'wait' });
    });
  }
});
