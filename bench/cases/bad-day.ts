// How soon an outage shows on Fastly while the deeper reads are stuck or plentiful, in simulated time.
import { createServices, siteName } from '../../mocks/large/accounts.ts';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { atMost, type Figure } from '../rig/figures.ts';
import { type Installation, withInstallation } from '../rig/installation.ts';

/** Fastly's interval, and two seconds. */
const LIMIT_SECONDS = 17;

export async function badDay(): Promise<Figure[]> {
  const hang = ({ cdns }: Installation): unknown => cdns.fastly.faults.on({ path: /\/items/ }).hang();
  const changeAll = ({ cdns }: Installation, names: string[]): unknown =>
    names.map((name) => cdns.fastly.account.change(name, { settings: { default_ttl: 42 } }));
  return [
    ...(await outageAmong(40, 'whose item calls hang', hang)),
    ...(await outageAmong(100, 'that all have a new version', changeAll)),
  ];
}

function outageAmong(
  count: number,
  which: string,
  spoil: (site: Installation, names: string[]) => unknown,
): Promise<Figure[]> {
  return withInstallation(1, async (site) => {
    const { time, cdns } = site;
    const last = siteName(count - 1);
    site.writeState('edge.tfstate', createServices(cdns.fastly.account, count, { hasItems: true }));
    await site.start();
    await time.sleep(3 * MINUTE);
    spoil(
      site,
      Array.from({ length: count }, (_, index) => siteName(index)),
    );

    // Just after the listing that begins the trouble, which is the worst moment.
    await new Promise<void>((resolve) => cdns.fastly.faults.on({ path: /^\/service\?/, times: 1 }).after(resolve));
    cdns.fastly.account.deactivate(last);
    const ms = await site.msUntilDown(last);
    let lapses = 0;
    for (let second = 0; second < 300; second++, await time.sleep(SECOND))
      if ((await site.row(last))?.verdicts.health !== 'down') lapses++;
    return [
      atMost(LIMIT_SECONDS, `An outage among ${count} services ${which}`, ms / SECOND, 's'),
      atMost(0, 'Of the next 300 s, those in which it is not shown as down', lapses, 's'),
    ];
  });
}
