import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { siteName } from '../../mocks/large/accounts.ts';
import type { FleetView } from '../../src/api/views.ts';
import { DAY, SECOND } from '../../src/core/time/clock.ts';
import { type Dashboard, withDashboard } from '../rig/command.ts';
import {
  atLeast,
  atMost,
  busiestMinute,
  type Figure,
  inTurn,
  msFor,
  noted,
  percentile,
  until,
} from '../rig/figures.ts';
import type { Call } from '../rig/simulators.ts';
import { withSite } from '../rig/site.ts';

const SERVICES = 1000;
const OFF = [995, 996, 997, 998, 999].map(siteName);
/** Driftline's share of Fastly's limit, and its burst. */
const MOST_PER_MINUTE = 1800 + 300;

interface Run {
  calls: Call[];
  /** The fleet, once a second during the first scan. */
  views: FleetView[];
  latencies: Record<'first' | 'refresh', number[]>;
}

/** Both runs do the same: a first scan on the real budget, all of its history, and ten more full scans. */
export async function browsers(): Promise<Figure[]> {
  const [alone, watched] = [await run(0), await run(50)];
  return [
    ...firstScan(alone),
    atMost(100, 'API p95 with 50 browsers, during the first scan', percentile(watched.latencies.first, 0.95), 'ms'),
    atMost(100, 'The same during ten refreshes of the whole fleet', percentile(watched.latencies.refresh, 0.95), 'ms'),
    noted('CDN calls with no browser', alone.calls.length, 'calls'),
    atMost(0, 'Further calls with 50', watched.calls.length - alone.calls.length, 'calls'),
  ];
}

function firstScan({ calls, views }: Run): Figure[] {
  const [startedAt = 0, endedAt = 0] = [calls[0]?.at, views.at(-1)?.scan.finishedAt];
  const earliest = views.find(({ services }) => services.length >= OFF.length * 2);
  const quarter = views.find(({ scan }) => (scan.progress?.done ?? 0) >= SERVICES / 4);
  if (!earliest || !quarter) throw new Error('The first scan showed nothing while it ran.');
  const down = earliest.services.filter(({ verdicts }) => verdicts.health === 'down');
  return [
    noted('First scan of 1,000 services', (endedAt - startedAt) / SECOND, 's'),
    noted('Its first results', (earliest.now - startedAt) / SECOND, 's'),
    atLeast(OFF.length, 'Deactivated services among those', down.length),
    noted('Estimated time to go, a quarter of the way', (quarter.scan.progress?.remainingMs ?? 0) / SECOND, 's'),
    noted('Real time to go', (endedAt - quarter.now) / SECOND, 's'),
    atMost(MOST_PER_MINUTE, 'The busiest minute', busiestMinute(calls), 'calls'),
  ];
}

function run(browserCount: number): Promise<Run> {
  return withSite(async (site) => {
    await site.ask('createServices', SERVICES, site.cwd);
    await site.ask('deactivate', OFF);
    // With no second scan on the timer, the count does not depend on how long the run takes.
    return withDashboard(site, ['--interval', String(DAY / SECOND)], async (dashboard) => {
      const { calls, views, latencies }: Run = { calls: [], views: [], latencies: { first: [], refresh: [] } };
      let noting: number[] | undefined = latencies.first;
      const closing = new AbortController();
      setMaxListeners(0, closing.signal);
      const open = Array.from({ length: browserCount }, (_, index) =>
        browse(dashboard, index / browserCount, (ms) => noting?.push(ms), closing.signal),
      );
      await until(async () => views[views.push(await dashboard.fleet()) - 1]?.scan.finishedAt, SECOND);
      noting = undefined;
      await until(async () => calls.length === calls.push(...(await site.ask('takeCalls'))), 10 * SECOND);
      noting = latencies.refresh;
      await inTurn(10, async () => (await dashboard.call('/scans', {})).text());
      closing.abort();
      await Promise.all(open);
      return { calls: [...calls, ...(await site.ask('takeCalls'))], views, latencies };
    });
  });
}

/** Sends what an open fleet page sends at its busiest. Fifty real ones would leave the server no core. */
async function browse(
  { call }: Dashboard,
  offset: number,
  note: (ms: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const every = async (ms: number, ask: () => Promise<unknown>): Promise<void> => {
    for (await sleep(ms * offset); !signal.aborted; await sleep(ms)) note(await msFor(ask));
  };
  const stream = await call('/stream');
  await Promise.all([
    stream.body?.pipeTo(new WritableStream(), { signal }).catch(() => undefined),
    every(600, async () => (await call('/fleet/overview')).text()),
    every(600, async () => (await call('/fleet/services')).text()),
    every(3000, async () => (await call('/timeline?hours=24')).text()),
  ]);
}
