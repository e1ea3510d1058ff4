import { createProperties, siteName } from '../../mocks/large/accounts.ts';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { atMost, busiestMinute, type Figure, noted } from '../rig/figures.ts';
import { type Installation, withInstallation } from '../rig/installation.ts';
import type { Call } from '../rig/simulators.ts';

const PROPERTIES = 500;
const GROUPS = 5;
/** Driftline's usual share of the account's limit. */
const BUDGET = { perMinute: 30, burst: 300 };
const QUIET_SCANS = 30;

const isDraftCheck = ({ path }: Call): boolean => /\/(versions|activations)$/.test(path);
const isListing = ({ path }: Call): boolean => path.endsWith('/properties');

/** The properties that go off are the last in the state, and so the last to be read. */
export function akamai(): Promise<Figure[]> {
  return withInstallation(1, async (site) => {
    const { time, cdns } = site;
    const { account } = cdns.akamai;
    const calls = noteCalls(site);
    const switchOff = (fromEnd: number): string => {
      const name = siteName(PROPERTIES - fromEnd);
      account.deactivate(account.idOf(name));
      return name;
    };
    site.writeState('edge.tfstate', createProperties(account, PROPERTIES, GROUPS));
    const offBefore = switchOff(1);
    const startedAt = time.now();
    await site.start();
    const beforeMs = await site.msUntilDown(offBefore);

    const duringMs: number[] = [];
    for (let round = 0; round < 5; round++) {
      // Just after a listing, which is the worst moment.
      for (const seen = calls.length; round > 0 && !calls.slice(seen).some(isListing); ) await time.sleep(100);
      await time.sleep(100);
      duringMs.push(await site.msUntilDown(switchOff(2 + round)));
    }
    while ((await site.engine.views.fleet()).scan.finishedAt === undefined) await time.sleep(10 * SECOND);
    const [firstMs, first] = [time.now() - startedAt, calls.splice(0)];

    await site.engine.history.catchUp();
    await time.sleep(2 * MINUTE);
    calls.length = 0;
    await time.sleep(QUIET_SCANS * MINUTE);
    const quiet = inBursts(calls);
    const most = (isCounted: (call: Call) => boolean): number =>
      Math.max(...quiet.map((scan) => scan.filter(isCounted).length));
    return [
      atMost(60, 'From the start until an outage shows and pages', beforeMs / SECOND, 's'),
      atMost(62, 'The same from an outage in the first scan, slowest of 5', Math.max(...duringMs) / SECOND, 's'),
      noted('First scan of 500 properties, in simulated time', firstMs / MINUTE, 'min'),
      noted('Its calls', first.length, 'calls'),
      // A scan's lists do not wait for the budget, and are paid back afterwards.
      atMost(BUDGET.perMinute + BUDGET.burst + GROUPS, 'Its busiest minute', busiestMinute(first), 'calls'),
      atMost(0, 'Of those, refused for their rate', first.filter(({ status }) => status === 429).length, 'calls'),
      atMost(
        10,
        'Quiet scan, most in 30 minutes',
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
    ];
  });
}

function noteCalls(site: Installation): Call[] {
  const calls: Call[] = [];
  site.network = async (_, { url }, proceed) => {
    const response = await proceed();
    calls.push({ at: site.time.now(), path: new URL(url).pathname, status: response.status });
    return response;
  };
  return calls;
}

/** A quiet scan is over long before the next begins. */
function inBursts(calls: readonly Call[]): Call[][] {
  const starts = calls.flatMap(({ at }, index) => (at - (calls[index - 1]?.at ?? 0) > 20 * SECOND ? index : []));
  return starts.map((start, index) => calls.slice(start, starts[index + 1]));
}
