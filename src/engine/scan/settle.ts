// Step 3, settle: sets a comparison against what the store remembers. It reads and writes nothing.

import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { type EarlierChecks, withFirstChecks } from '../../core/episode/first-checks.ts';
import type { Hold } from '../../core/episode/hold.ts';
import { trackWithHostnames } from '../../core/episode/hostname-tracking.ts';
import { type FirstRelease, withInherited } from '../../core/episode/inherited.ts';
import type { Tracking } from '../../core/episode/tracking.ts';
import { mayHaveTakenEffect, type Repair } from '../../core/repair/repair.ts';
import { isReported } from '../../core/reported/reported.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { Resource, StateLock } from '../../core/value/resource.ts';
import type { Assessment, Provider } from '../../providers/provider.ts';
import { followPins, withHolds } from '../holds/cover.ts';

export interface ScanResult extends Assessment, Pick<Tracking, 'inCode' | 'isCodeAwaited'> {
  provider?: Provider;
  resources: readonly Resource[];
  lock: StateLock['status'];
  stateWrittenAt?: number;
  /** Scans are numbered as they start, so that a slow one cannot overwrite what a later one saw. */
  scan: number;
  /** When the first of the reads behind it was sent. */
  readAt: number;
  /** It says only whether the service serves, and gives way to the same scan's full read. */
  isPreliminary?: boolean;
  /** Two scans further apart than this leave a gap in the timeline. */
  longestGapMs: number;
}

/** What the store says of a service, as of its last whole read. */
export interface Remembered
  extends Pick<Tracking, 'previous' | 'open' | 'lastGoodAt' | 'stateMoves'>,
    Pick<EarlierChecks, 'inherited'> {
  /** The episodes that are open, or have ended since. */
  recent: Episode[];
  repairs: Repair[];
  holds: Hold[];
}

export interface Settled {
  report: ServiceReport;
  /** Those that were open, and those that are new. */
  episodes: Episode[];
  holds: Hold[];
}

export function settle(
  result: ScanResult,
  { recent, repairs, holds: holdsBefore, ...remembered }: Remembered,
  { now, mask, settleTimeMs }: { now: number; mask: Mask; settleTimeMs?: number },
): Settled {
  const { resources, versionCheck, lock, stateWrittenAt, isActivating, inCode, isCodeAwaited } = result;
  // With its state unreadable, a service is still known by what the state last said.
  const { name, kind, hostnames } = (resources.some(({ fault }) => fault) && remembered.previous) || result.report;
  const checked = withFirstChecks({ ...withLastTies(result, remembered.previous), name, kind, hostnames }, remembered);
  const tracked = trackWithHostnames(checked.report, result.hostnames, {
    ...remembered,
    ...{ now, settleTimeMs, versionCheck, lock, stateWrittenAt, isActivating, inCode, isCodeAwaited },
    newId: () => crypto.randomUUID(),
    accepted: new Set(recent.filter(({ outcome }) => outcome === 'accepted').map(({ subject }) => subject)),
    repairs: repairs.filter(mayHaveTakenEffect),
    states: new Map(measuredResources(result).map((resource) => [resource.key, resource])),
    hasLeftState: resources.length === 0,
  });
  const holds = followPins(holdsBefore, serviceKey(result.report), tracked.episodes, mask);
  const marked = withInherited(tracked.episodes, remembered.open, checked, firstReleaseOf(result));
  const episodes = withHolds(holds, tracked.report, marked, now);
  const held = episodes.filter(({ hold, endedAt }) => hold && endedAt === undefined).map(({ subject }) => subject);
  const report = withRepairs({ ...tracked.report, held: held.length > 0 ? held.sort() : undefined }, result);
  return { report, episodes, holds };
}

/** A resource whose state cannot be read stays tied as it was. */
function withLastTies({ report, resources }: ScanResult, previous: ServiceReport | undefined): ServiceReport {
  const unread = new Set(resources.filter(({ fault }) => fault).map(({ key }) => key));
  const kept = previous?.ties?.filter(({ resource }) => unread.has(resource)) ?? [];
  return kept.length > 0 ? { ...report, ties: [...(report.ties ?? []), ...kept] } : report;
}

/** The first release took nothing from what plans report. */
export function firstReleaseOf({ report, provider }: ScanResult): FirstRelease | undefined {
  return isReported(report) ? { kinds: [], rules: [] } : provider?.firstRelease;
}

/** The resources, with the values that live is held to. */
export function measuredResources({ resources, measure }: ScanResult): Resource[] {
  return resources.map((one) => (one.key === measure?.resource ? { ...one, fields: measure.fields } : one));
}

export function withRepairs(
  report: ServiceReport,
  { provider, live, resources, versionCheck }: ScanResult,
): ServiceReport {
  const repairs = provider?.repair?.offers({ report, live, resources, versionCheck });
  return { ...report, ...repairs, pools: live ? provider?.pools?.(live, report) : undefined };
}
