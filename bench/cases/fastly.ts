import { siteName } from '../../mocks/large/accounts.ts';
import { HOUR, SECOND } from '../../src/core/time/clock.ts';
import { newPage, withBrowser } from '../rig/browser.ts';
import { withDashboard } from '../rig/command.ts';
import { atMost, type Figure, inTurn, median, msFor, noted, until } from '../rig/figures.ts';
import { type Site, withEngine, withSite } from '../rig/site.ts';
import { skippingTransport } from '../rig/skipping.ts';

const SERVICES = 1000;

const isListing = ({ path }: { path: string }): boolean => path.startsWith('/service?');

export function fastly(): Promise<Figure[]> {
  return withSite(async (site) => [...(await quietScans(site)), ...(await detection(site))]);
}

/** It leaves a store that has read every service and its history. */
async function quietScans(site: Site): Promise<Figure[]> {
  const transport = skippingTransport(-HOUR);
  await site.ask('configure', { latencyMs: 0, skewMs: -HOUR });
  await site.ask('createServices', SERVICES, site.cwd);
  return withEngine(site, transport, async ({ engine, scan }) => {
    await scan();
    await engine.history.catchUp();
    await site.ask('configure', { latencyMs: 50 });
    await site.ask('takeCalls');
    const scans = await inTurn(9, async () => {
      await transport.clock.sleep(15 * SECOND);
      return { ms: await msFor(scan), calls: (await site.ask('takeCalls')).length };
    });
    return [
      atMost(2, 'Quiet scan of 1,000 services', Math.max(...scans.map(({ calls }) => calls)), 'calls'),
      noted('Its time', median(scans.map(({ ms }) => ms)), 'ms'),
    ];
  });
}

/** Each activation comes just after a scan has listed the account, which is the worst moment. */
async function detection(site: Site): Promise<Figure[]> {
  await site.ask('configure', { skewMs: 0 });
  const nextListing = (): Promise<void> => until(async () => (await site.ask('takeCalls')).some(isListing), 10);
  const rounds = await withDashboard(site, [], ({ link }) =>
    withBrowser(async (browser) => {
      const page = await newPage(browser, link);
      await nextListing();
      await page.goto(link.origin);
      await nextListing();
      return inTurn(5, async (round) => {
        // The last in the list, and so the last to be looked at.
        const name = siteName(SERVICES - 1 - round);
        await nextListing();
        await site.ask('setTtl', [name], 60);
        const row = page.getByRole('listitem').filter({ hasText: name }).filter({ hasText: 'Differs' });
        const ms = await msFor(() => row.waitFor());
        const calls = (await site.ask('takeCalls')).filter((call) => !isListing(call));
        const others = calls.filter(({ path }) => /site-\d+/.test(path) && !path.includes(name));
        return { ms, calls: calls.length, others: others.length };
      });
    }),
  );
  const most = (key: keyof (typeof rounds)[number]): number => Math.max(...rounds.map((round) => round[key]));
  return [
    atMost(17, 'From an activation until an open page shows it, slowest of 5', most('ms') / SECOND, 's'),
    noted('Calls for that service, with its history', most('calls'), 'calls'),
    atMost(0, 'Calls for any other service', most('others'), 'calls'),
  ];
}
