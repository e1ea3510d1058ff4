import { groupBy } from '../../core/collections.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { HOUR } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import { firstReleaseOf, type ScanResult } from './settle.ts';

/** Long enough for every connection's first scan to reach all that a state holds. */
const FIRST_SCAN_MS = HOUR;

/** The keys of the resources that are new to a service only because the release before did not read their type. */
export async function inheritedIn(
  store: Store,
  result: ScanResult,
  previous: ServiceReport | undefined,
  now: number,
): Promise<Set<string>> {
  const { report, stateWrittenAt = Number.POSITIVE_INFINITY } = result;
  const known = new Set(previous?.resources.map(({ key }) => key));
  const readBefore = firstReleaseOf(result)?.kinds;
  const joined = report.resources.filter(({ key, kind }) => readBefore?.includes(kind) === false && !known.has(key));
  const inherited = new Set<string>();
  for (const [state, resources] of groupBy(joined, ({ stateName }) => stateName)) {
    const seenAt = await store.upgrade.firstSeenAt(state, now);
    if (seenAt !== undefined && (now - seenAt < FIRST_SCAN_MS || stateWrittenAt <= seenAt))
      for (const { key } of resources) inherited.add(key);
  }
  return inherited;
}
