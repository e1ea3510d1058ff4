import { MINUTE } from '../../src/core/clock.ts';
import { atMost, busiestMinute, type Figure, inTurn, median, msFor, noted } from '../rig/figures.ts';
import { withEngine, withSite } from '../rig/site.ts';
import { skippingTransport } from '../rig/skipping.ts';

/** Driftline's usual share of the account's limit. */
const BUDGET = { perMinute: 30, burst: 300 };

const isDraftCheck = ({ path }: { path: string }): boolean => /\/(versions|activations)(\?|$)/.test(path);

export function akamai(): Promise<Figure[]> {
  return withSite(async (site) => {
    const transport = skippingTransport();
    const { clock } = transport;
    await site.ask('createProperties', 500, 5, site.cwd);
    return withEngine(site, transport, async ({ scan }) => {
      const startedAt = clock.now();
      await scan();
      const [firstMs, first] = [clock.now() - startedAt, await site.ask('takeCalls')];
      const quiet = await inTurn(30, async () => {
        await clock.sleep(MINUTE);
        return { ms: await msFor(scan), calls: await site.ask('takeCalls') };
      });
      const most = (isCounted: typeof isDraftCheck): number =>
        Math.max(...quiet.map(({ calls }) => calls.filter(isCounted).length));
      return [
        noted('First scan of 500 properties, in simulated time', firstMs / MINUTE, 'min'),
        noted('Its calls', first.length, 'calls'),
        atMost(BUDGET.perMinute + BUDGET.burst, 'Its busiest minute', busiestMinute(first), 'calls'),
        atMost(0, 'Of those, refused for their rate', first.filter(({ status }) => status === 429).length, 'calls'),
        atMost(
          10,
          'Quiet scan, most of 30',
          most((call) => !isDraftCheck(call)),
          'calls',
        ),
        noted('Its draft checks', most(isDraftCheck), 'calls'),
        atMost(
          BUDGET.perMinute,
          'Both together, once a minute',
          most(() => true),
          'calls',
        ),
        noted('Its time', median(quiet.map(({ ms }) => ms)), 'ms'),
      ];
    });
  });
}
