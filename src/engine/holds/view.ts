import type { HoldsView } from '../../api/holds.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey, subjectOf } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { namesService } from '../../core/episode/holding.ts';
import { DAY } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import type { Locator } from '../code/meaning/locations.ts';

const ENDED_SHOWN_MS = 30 * DAY;

export async function holdsView(store: Store, locator: Locator, now: number): Promise<HoldsView> {
  const reports = (await store.services.all()).map(({ report }) => report).sort((a, b) => a.name.localeCompare(b.name));
  const open = groupBy(await store.episodes.open(), ({ service }) => service);
  const setOnPage = await store.standby.all();
  const holds = [...(await store.holds.inForce()), ...(await store.holds.endedSince(now - ENDED_SHOWN_MS))];
  return {
    now,
    holds: holds.map((hold) => ({
      ...hold,
      covers: reports
        .filter((report) => namesService(hold, report))
        .map((report) => ({
          ...nameOf(report),
          episodeCount: open.get(serviceKey(report))?.filter((episode) => episode.hold === hold.id).length ?? 0,
        })),
    })),
    standby: reports
      .filter(({ isStandby }) => isStandby)
      .map((report) => ({ ...nameOf(report), set: setOnPage.get(serviceKey(report)) })),
    ignored: reports
      .map((report) => ({ ...nameOf(report), paths: ignoredIn(report, locator) }))
      .filter(({ paths }) => paths.length > 0),
  };
}

function nameOf({ provider, id, name }: ServiceReport): Pick<ServiceReport, 'provider' | 'id' | 'name'> {
  return { provider, id, name };
}

function ignoredIn(report: ServiceReport, locator: Locator): HoldsView['ignored'][number]['paths'] {
  const locations = locator.ofIgnores(report);
  return report.resources.flatMap(({ key, ignored }) =>
    ignored.map(({ path, reason, differences, isFromCode }) => ({
      ...{ path, reason, differenceCount: differences.length },
      location: isFromCode ? locations[subjectOf(key, { path })] : undefined,
    })),
  );
}
