import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { siteName } from '../../mocks/large/accounts.ts';
import { FleetOverview } from '../../src/api/fleet.ts';
import { HOUR, SECOND } from '../../src/core/time/clock.ts';
import { newPage, withBrowser } from '../rig/browser.ts';
import { type Dashboard, withDashboard } from '../rig/command.ts';
import { atMost, type Figure, inTurn, median, msFor, noted, until } from '../rig/figures.ts';
import { invent90Days } from '../rig/past.ts';
import { withEngine, withSite } from '../rig/site.ts';
import { skippingTransport } from '../rig/skipping.ts';

/** Long enough for a whole scan to reach the page meanwhile. */
const USE_FOR_MS = 40 * SECOND;

/** What the script in the page notes. */
interface Watch {
  usableAt?: number;
  tasks: number[];
}

declare const watch: Watch;

/** The small fleet shows what the page costs on this machine whatever its size. */
export async function fleetPage(): Promise<Figure[]> {
  const [large, small] = [await withFleetOf(10_000, measure), await withFleetOf(200, measure)];
  return [...large, ...small.map(({ what, value, unit }) => noted(`With 200: ${what}`, value, unit))];
}

/** What the server takes to answer, with no browser beside it. */
export function fleetQueries(): Promise<Figure[]> {
  return withFleetOf(10_000, async ({ call }) => {
    const time = (path: string): Promise<number> => msFor(async () => (await call(path)).text());
    const times = (path: string): Promise<number[]> => inTurn(9, () => sleep(SECOND).then(() => time(path)));
    const first = await time('/timeline?hours=2160');
    const searches = await times(`/fleet/services?q=${siteName(9000)}`);
    const timelines = await times('/timeline?hours=2160');
    return [
      atMost(200, 'A search of 10,000 services, median of 9', median(searches), 'ms'),
      noted('The slowest', Math.max(...searches), 'ms'),
      atMost(200, 'Their timeline of all 90 days, median of 9', median(timelines), 'ms'),
      noted('The slowest', Math.max(...timelines), 'ms'),
      noted('The first, asked for as the first scan ends', first, 'ms'),
      noted('Its table’s first rows', await time('/timeline/episodes?hours=2160&limit=10'), 'ms'),
    ];
  });
}

/** One in 100 has drifted and one in 1,000 is off. The server goes on scanning, and reading history, throughout. */
function withFleetOf(count: number, work: (dashboard: Dashboard) => Promise<Figure[]>): Promise<Figure[]> {
  return withSite(async (site) => {
    const everyNth = (step: number, first: number): string[] =>
      Array.from({ length: Math.ceil(count / step) }, (_, index) => siteName(index * step + first));
    await site.ask('configure', { latencyMs: 0, skewMs: -HOUR });
    await site.ask('createServices', count, site.cwd);
    await site.ask('setTtl', everyNth(100, 0), 60);
    await site.ask('deactivate', everyNth(1000, 1));
    await withEngine(site, skippingTransport(-HOUR), ({ scan, store }) => scan().then(() => invent90Days(store)));
    await site.ask('configure', { latencyMs: 50, skewMs: 0 });
    return withDashboard(site, [], async (dashboard) => {
      const overview = async (): Promise<FleetOverview> =>
        FleetOverview.parse(await (await dashboard.call('/fleet/overview')).json());
      await until(async () => (await overview()).scan.finishedAt, 5 * SECOND);
      return work(dashboard);
    });
  });
}

function measure({ link }: Dashboard): Promise<Figure[]> {
  return withBrowser(async (browser) => {
    const visits = await inTurn(9, async () => {
      await sleep(2 * SECOND);
      const page = await newPage(browser, link);
      return visit(page, link).finally(() => page.context().close());
    });
    const page = await newPage(browser, link);
    await visit(page, link);
    const tasks = await use(page);
    const usual = (key: keyof Visit): number => median(visits.map((one) => one[key]));
    return [
      atMost(1000, 'From navigation to usable, median of 9', usual('usableMs'), 'ms'),
      noted('The slowest', Math.max(...visits.map(({ usableMs }) => usableMs)), 'ms'),
      atMost(200, 'JavaScript asked for until then, gzipped', usual('firstKb'), 'kB'),
      noted('Loaded afterwards: the chart and the other screens', usual('laterKb'), 'kB'),
      atMost(100, 'Longest task while filtering and scrolling', Math.max(0, ...tasks), 'ms'),
      noted('Tasks over 100 ms, in 40 s', tasks.filter((ms) => ms > 100).length),
    ];
  });
}

interface Visit {
  usableMs: number;
  firstKb: number;
  laterKb: number;
}

async function visit(page: Page, link: URL): Promise<Visit> {
  await page.addInitScript(watchPage);
  await page.goto(link.origin, { waitUntil: 'commit' });
  // Asking the page anything sooner would slow it down.
  await sleep(3 * SECOND);
  await page.getByRole('application').waitFor();
  await page.waitForFunction(() => watch.usableAt);
  const { scripts, ...times } = await page.evaluate(() => ({
    usableMs: watch.usableAt ?? Number.POSITIVE_INFINITY,
    scripts: performance.getEntriesByType('resource').map(({ name, startTime }) => ({ name, startTime })),
  }));
  const sizes = { firstKb: 0, laterKb: 0 };
  for (const { name, startTime } of scripts.filter(({ name }) => name.endsWith('.js')))
    sizes[startTime < times.usableMs ? 'firstKb' : 'laterKb'] +=
      gzipSync(await (await page.request.get(name)).body()).length / 1000;
  return { ...times, ...sizes };
}

/** Runs in the page. It is usable once the worst rows, and the counts of all, have been painted. */
function watchPage(): void {
  const noting: Watch = { tasks: [] };
  Object.assign(globalThis, { watch: noting });
  new PerformanceObserver((list) => noting.tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: 'longtask',
  });
  const look = (): void => {
    if (!document.querySelector('[data-triage=service]')) requestAnimationFrame(look);
    else setTimeout(() => Object.assign(noting, { usableAt: performance.now() }));
  };
  look();
}

/** Answers with the length of each long task. */
async function use(page: Page): Promise<number[]> {
  const [search, drifted] = [page.locator('input[type=search]'), page.locator('button[aria-label$=" drifted"]')];
  await page.evaluate(() => void watch.tasks.splice(0));
  for (const endsAt = Date.now() + USE_FOR_MS; Date.now() < endsAt; ) {
    await search.pressSequentially('site-0014', { delay: 120 });
    await search.fill('');
    await inTurn(2, () => drifted.click().then(() => sleep(300)));
    for (const distance of [400, 40_000, -40_400])
      await inTurn(10, () => page.mouse.wheel(0, distance).then(() => sleep(50)));
  }
  return page.evaluate(() => watch.tasks);
}
