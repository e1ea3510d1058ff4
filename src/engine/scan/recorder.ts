import { type ServiceReport, serviceKey } from '../../core/diff/report.ts';
import { verdictsOf } from '../../core/diff/verdict.ts';
import type { Episode } from '../../core/episode/episode.ts';
import { trackWithHostnames } from '../../core/episode/hostname-tracking.ts';
import { end, type Tracked, type Tracking } from '../../core/episode/tracking.ts';
import { mayHaveTakenEffect, offersOf } from '../../core/repair/repair.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { type Clock, DAY } from '../../core/time/clock.ts';
import { contentHash } from '../../core/value/json.ts';
import type { Resource, StateLock } from '../../core/value/resource.ts';
import type { Assessment, Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import type { Policy } from '../access/policy.ts';
import { hashOf } from '../history/state-changes.ts';
import { applyHolds, followPins } from '../holds/cover.ts';
import { allowedPlans, unrepairableIn } from '../repair/allowed-plans.ts';
import type { Updates } from '../runtime/updates.ts';
import { withPresentDigests } from '../scrub/new-key.ts';
import { withPresentStateHashes } from '../scrub/state-hashes.ts';
import { dropArchiveIfExposed } from './archive.ts';
import { scrubHistory } from './scrub-history.ts';
import { stateMovesSince } from './state-moves.ts';
import { isClean, UnchangedCache } from './unchanged-cache.ts';

export interface ScanResult extends Assessment {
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

/** A problem that returns within this long of being put right has regressed. */
const REGRESSION_WINDOW_MS = 30 * DAY;

interface Parts {
  store: Store;
  clock: Clock;
  mask: Mask;
  policy: Policy;
  updates: Updates;
}

/** Writes what scans see to the store: snapshots, observations and episodes. */
export class Recorder {
  readonly #parts: Parts;
  readonly #latestScan = new Map<string, number>();
  readonly #calm = new UnchangedCache();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Answers with the report as it now stands in the store. */
  async record(scanResult: ScanResult): Promise<ServiceReport> {
    const key = serviceKey(scanResult.report);
    this.#calm.forget(key);
    const { report, isNews, calmAt } = await this.#record(scanResult);
    if (calmAt !== undefined && this.#latestScan.get(key) === scanResult.scan)
      this.#calm.note(key, fingerprintOf(scanResult), calmAt);
    // An earlier scan may have been noted as calm while this one waited for the store.
    else this.#calm.forget(key);
    if (isNews) this.#parts.updates.announce({ type: 'service', service: key });
    return report;
  }

  /** Whether `recheck` can stand in for `record`. If so, this counts as the service's latest scan. */
  takeAsUnchanged(scanResult: ScanResult): boolean {
    const key = serviceKey(scanResult.report);
    const isUnchanged =
      scanResult.scan >= (this.#latestScan.get(key) ?? 0) &&
      isClean(scanResult.report) &&
      this.#calm.matches(key, { from: scanResult.readAt - scanResult.longestGapMs, to: scanResult.readAt }, () =>
        fingerprintOf(scanResult),
      );
    if (isUnchanged) this.#latestScan.set(key, scanResult.scan);
    return isUnchanged;
  }

  async recheck(keys: readonly string[], at: number): Promise<void> {
    // One that has been recorded since may no longer be whole.
    const calm = this.#calm.among(keys);
    await this.#parts.store.services.recheck(calm, at);
    this.#calm.extend(calm, at);
  }

  async retire(key: string): Promise<void> {
    this.#calm.forget(key);
    const now = this.#parts.clock.now();
    await this.#parts.store.transaction(async (store) => {
      const open = await store.episodes.open(key);
      await store.episodes.save(
        key,
        open.map((episode) => end(episode, 'retired', now)),
      );
      await followPins(store, key, [], { now, mask: this.#parts.mask });
      await store.services.retire(key, now);
    });
    this.#calm.forget(key);
  }

  #record(scanResult: ScanResult): Promise<{ report: ServiceReport; isNews: boolean; calmAt?: number }> {
    const { clock, mask, policy } = this.#parts;
    const key = serviceKey(scanResult.report);
    return this.#parts.store.transaction(async (store) => {
      const previous = await store.services.get(key);
      const latestScan = this.#latestScan.get(key) ?? 0;
      if (previous && (scanResult.scan < latestScan || (scanResult.isPreliminary && scanResult.scan === latestScan))) {
        await dropArchiveIfExposed(store, key, scanResult.resources);
        return { report: previous.report, isNews: false };
      }
      this.#latestScan.set(key, scanResult.scan);

      const marked = scanResult.resources.filter(({ secretPaths }) => secretPaths.length > 0);
      const known = [...(previous?.secretPaths ?? [])];
      const secretPaths = new Map([
        ...known,
        ...marked.map((resource) => [resource.key, resource.secretPaths] as const),
      ]);
      const hasWidened = contentHash([...secretPaths]) !== contentHash(known);
      if (hasWidened && (await store.services.wasEverSeen(key))) await scrubHistory(store, key, secretPaths, mask);

      const now = clock.now();
      const { provider } = scanResult;
      const stateMoves =
        previous && provider && verdictsOf(scanResult.report).matchesState === 'no'
          ? await stateMovesSince(store, previous, scanResult.resources, { provider, mask })
          : undefined;
      const tracked = await trackEpisodes(store, scanResult, previous, {
        now,
        mask,
        provider,
        stateMoves,
        settleTimeMs: policy.settleTimeMs,
      });
      const episodes = await applyHolds(store, tracked.report, tracked.episodes, { now, mask });
      await store.episodes.save(key, episodes);
      const report = withRepairs(withHeld(tracked.report, episodes), scanResult);
      const snapshot = await store.services.saveSnapshot(report);
      const { readAt, longestGapMs } = scanResult;
      const observation = await observe(store, { report, snapshot, previous, now, readAt, longestGapMs });
      const isWhole = report.resources.every(({ status }) => status !== 'unknown');
      await store.services.save({
        report,
        snapshot,
        observation,
        secretPaths,
        // A serving check may have confirmed its outage since this read began.
        checkedAt: previous && previous.checkedAt <= now ? Math.max(previous.checkedAt, readAt) : readAt,
        lastGoodAt: isWhole ? readAt : previous?.lastGoodAt,
      });
      const isCalm = isClean(scanResult.report) && isClean(report) && episodes.length === 0;
      return { report, isNews: observation !== previous?.observation, calmAt: isCalm ? readAt : undefined };
    });
  }
}

function withHeld(report: ServiceReport, episodes: readonly Episode[]): ServiceReport {
  const held = episodes.filter(({ hold, endedAt }) => hold && endedAt === undefined).map(({ subject }) => subject);
  return { ...report, held: held.length > 0 ? held.sort() : undefined };
}

function statesIn({ resources, measure }: ScanResult): Map<string, Resource> {
  return new Map(
    resources.map((one) => [one.key, one.key === measure?.resource ? { ...one, fields: measure.fields } : one]),
  );
}

function withRepairs(settled: ServiceReport, scanResult: ScanResult): ServiceReport {
  return {
    ...settled,
    unrepairable: unrepairableIn(scanResult, settled),
    pools: scanResult.live ? scanResult.provider?.pools?.(scanResult.live, settled) : undefined,
    offers: offersOf(allowedPlans(scanResult, settled)),
  };
}

/** All that recording a clean service, and noting its history, goes by. */
function fingerprintOf(scanResult: ScanResult): string {
  const { report, resources, historyStamp } = scanResult;
  const secretPaths = resources.map((resource) => resource.secretPaths);
  return JSON.stringify([withRepairs(report, scanResult), hashOf(resources), secretPaths, historyStamp]);
}

async function trackEpisodes(
  store: Store,
  scanResult: ScanResult,
  previous: StoredService | undefined,
  {
    now,
    mask,
    provider,
    settleTimeMs,
    stateMoves,
  }: Pick<Tracking, 'now' | 'settleTimeMs' | 'stateMoves'> & { mask: Mask; provider?: Provider },
): Promise<Tracked> {
  const key = serviceKey(scanResult.report);
  const lastGoodAt = previous?.lastGoodAt ?? 0;
  const recent = await store.episodes.since(lastGoodAt, key);
  const repairs = await store.repairs.confirmedSince(lastGoodAt, key);
  const states = statesIn(scanResult);
  const unended = recent.filter(({ endedAt }) => endedAt === undefined);
  const open = await withPresentStateHashes(store, key, unended, { resources: [...states.values()], provider });
  const remembered = await withPresentDigests(store, scanResult, { previous: previous?.report, open }, mask);
  // With its state unreadable, a service is still known by what the state last said.
  const isBlind = previous && scanResult.resources.some(({ fault }) => fault);
  const { name, kind, hostnames } = isBlind ? previous.report : scanResult.report;
  const { report, episodes } = trackWithHostnames(
    { ...scanResult.report, name, kind, hostnames },
    scanResult.hostnames,
    {
      now,
      newId: () => crypto.randomUUID(),
      ...remembered,
      lastGoodAt: previous?.lastGoodAt,
      accepted: new Set(recent.filter(({ outcome }) => outcome === 'accepted').map(({ subject }) => subject)),
      repairs: repairs.filter(mayHaveTakenEffect),
      states,
      stateMoves,
      versionCheck: scanResult.versionCheck,
      lock: scanResult.lock,
      stateWrittenAt: scanResult.stateWrittenAt,
      isActivating: scanResult.isActivating,
      hasLeftState: scanResult.resources.length === 0,
      settleTimeMs,
    },
  );
  const isNew = ({ id }: Episode): boolean => !recent.some((known) => known.id === id);
  const earlier = episodes.some(isNew) ? await store.episodes.since(now - REGRESSION_WINDOW_MS, key) : [];
  const putRightAt = new Map(earlier.filter(wasPutRight).map(({ subject, endedAt }) => [subject, endedAt]));
  return {
    report,
    episodes: episodes.map((episode) =>
      isNew(episode) ? { ...episode, regressedFrom: putRightAt.get(episode.subject) } : episode,
    ),
  };
}

/** One that was gone while it was still provisional may never have been wrong. */
function wasPutRight({ outcome, endedAt = 0, provisionalUntil = 0 }: Episode): boolean {
  return outcome === 'repaired' || (outcome === 'reverted' && endedAt > provisionalUntil);
}

interface Observed {
  report: ServiceReport;
  snapshot: string;
  previous?: StoredService;
  now: number;
  readAt: number;
  longestGapMs: number;
}

/** A quiet scan only extends the latest observation. Answers with the id of the one that is now the latest. */
async function observe(store: Store, observed: Observed): Promise<string> {
  const { report, snapshot, previous, now, readAt, longestGapMs } = observed;
  if (previous && Math.abs(readAt - previous.checkedAt) <= longestGapMs) {
    const isSame = previous.snapshot === snapshot;
    await store.observations.extend(previous.observation, isSame ? readAt : now);
    if (isSame) return previous.observation;
  }
  const id = crypto.randomUUID();
  const observation = { from: now, to: now, health: verdictsOf(report).health, served: report.versions.served };
  await store.observations.add(id, serviceKey(report), snapshot, observation);
  return id;
}
