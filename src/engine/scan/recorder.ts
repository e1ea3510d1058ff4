import type { Clock } from '../../core/clock.ts';
import { contentHash } from '../../core/json.ts';
import type { Mask } from '../../core/mask.ts';
import { mayHaveTakenEffect, offersOf } from '../../core/repair.ts';
import { type ServiceReport, serviceKey } from '../../core/report.ts';
import type { Resource, StateLock } from '../../core/resource.ts';
import { type SecretPaths, scrubDifference, scrubEpisode, scrubReport } from '../../core/scrub.ts';
import { end, track } from '../../core/tracking.ts';
import { verdictsOf } from '../../core/verdict.ts';
import type { Assessment } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';

export interface Sighting extends Assessment {
  resources: readonly Resource[];
  lock: StateLock['status'];
  /** Scans are numbered as they start, so that a slow one cannot overwrite what a later one saw. */
  scan: number;
  /** Two scans further apart than this leave a gap in the timeline. */
  longestGapMs: number;
}

/** Writes what scans see to the store: snapshots, observations and episodes. */
export class Recorder {
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #mask: Mask;
  readonly #latestScan = new Map<string, number>();

  constructor(store: Store, clock: Clock, mask: Mask) {
    this.#store = store;
    this.#clock = clock;
    this.#mask = mask;
  }

  /** Answers with the report as it now stands in the store. */
  record(sighting: Sighting): Promise<ServiceReport> {
    const key = serviceKey(sighting.report);
    return this.#store.transaction(async (store) => {
      const previous = await store.services.get(key);
      if (previous && sighting.scan < (this.#latestScan.get(key) ?? 0)) return previous.report;
      this.#latestScan.set(key, sighting.scan);

      const marked = sighting.resources.filter(({ secretPaths }) => secretPaths.length > 0);
      const known = [...(previous?.secretPaths ?? [])];
      const secretPaths = new Map([
        ...known,
        ...marked.map((resource) => [resource.key, resource.secretPaths] as const),
      ]);
      if (contentHash([...secretPaths]) !== contentHash(known)) await this.#scrub(store, key, secretPaths);

      const now = this.#clock.now();
      const settled = await trackEpisodes(store, sighting, previous, now);
      const report = { ...settled, offers: offersOf(sighting.plan?.(settled) ?? []) };
      const snapshot = await store.services.saveSnapshot(report);
      const observation = await observe(store, {
        report,
        snapshot,
        previous,
        now,
        longestGapMs: sighting.longestGapMs,
      });
      const isWhole = report.resources.every(({ status }) => status !== 'unknown');
      await store.services.save({
        report,
        snapshot,
        observation,
        secretPaths,
        checkedAt: now,
        lastGoodAt: isWhole ? now : previous?.lastGoodAt,
      });
      return report;
    });
  }

  retire(key: string): Promise<void> {
    const now = this.#clock.now();
    return this.#store.transaction(async (store) => {
      const open = await store.episodes.open(key);
      await store.episodes.save(
        key,
        open.map((episode) => end(episode, 'retired', now)),
      );
      await store.services.retire(key, now);
    });
  }

  async #scrub(store: Store, key: string, secrets: SecretPaths): Promise<void> {
    const mask = this.#mask;
    await store.services.rewriteSnapshots(key, (report) => scrubReport(report, secrets, mask));
    const episodes = await store.episodes.since(0, key);
    await store.episodes.save(
      key,
      episodes.map((episode) => scrubEpisode(episode, secrets, mask)),
    );
    const anywhere = [...secrets.values()].flat();
    await store.repairs.rewrite(key, (repair) => {
      const { comparison } = repair.plan;
      const differences =
        comparison?.differences.map((difference) => scrubDifference(difference, anywhere, mask)) ?? [];
      return { ...repair, plan: { ...repair.plan, comparison: comparison && { ...comparison, differences } } };
    });
  }
}

async function trackEpisodes(
  store: Store,
  sighting: Sighting,
  previous: StoredService | undefined,
  now: number,
): Promise<ServiceReport> {
  const key = serviceKey(sighting.report);
  const lastGoodAt = previous?.lastGoodAt ?? 0;
  const recent = await store.episodes.since(lastGoodAt, key);
  const repairs = await store.repairs.confirmedSince(lastGoodAt, key);
  // With its state unreadable, a service is still known by what the state last said.
  const isBlind = previous && sighting.resources.some(({ fault }) => fault);
  const { name, kind, hostnames } = isBlind ? previous.report : sighting.report;
  const { report, episodes } = track(
    { ...sighting.report, name, kind, hostnames },
    {
      now,
      newId: () => crypto.randomUUID(),
      previous: previous?.report,
      open: recent.filter(({ endedAt }) => endedAt === undefined),
      accepted: new Set(recent.filter(({ outcome }) => outcome === 'accepted').map(({ subject }) => subject)),
      repairs: repairs.filter(mayHaveTakenEffect),
      states: new Map(sighting.resources.map((resource) => [resource.key, resource.fields])),
      lock: sighting.lock,
    },
  );
  await store.episodes.save(key, episodes);
  return report;
}

interface Observed {
  report: ServiceReport;
  snapshot: string;
  previous?: StoredService;
  now: number;
  longestGapMs: number;
}

/** A quiet scan only extends the latest observation. Answers with the id of the one that is now the latest. */
async function observe(store: Store, { report, snapshot, previous, now, longestGapMs }: Observed): Promise<string> {
  if (previous && now - previous.checkedAt <= longestGapMs) {
    await store.observations.extend(previous.observation, now);
    if (previous.snapshot === snapshot) return previous.observation;
  }
  const id = crypto.randomUUID();
  const observation = { from: now, to: now, health: verdictsOf(report).health, served: report.versions.served };
  await store.observations.add(id, serviceKey(report), snapshot, observation);
  return id;
}
