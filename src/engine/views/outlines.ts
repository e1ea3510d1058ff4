import { groupBy } from '../../core/collections.ts';
import type { Observation } from '../../core/episode/episode.ts';
import type { Range } from '../../core/time/clock.ts';
import type { EpisodeSpan } from '../../store/episodes.ts';
import type { LatestObservation } from '../../store/observations.ts';
import type { Store } from '../../store/store.ts';
import { timeSlices } from '../runtime/event-loop.ts';

/** Few enough that a request never waits long for their history to be read. */
const SERVICES_PER_READ = 50;

/** A service's history, reduced to what the fleet's timeline counts. Ranges are in order, and never touch. */
export interface Outline {
  service: string;
  /** When anything is known of it, when it had a good read, and when it was scanned and not reconstructed. */
  seen: Range[];
  read: Range[];
  scanned: Range[];
  episodes: EpisodeSpan[];
}

interface Entry {
  outline: Outline;
  edition: LatestObservation['edition'];
  /** It lacks what ended before this. */
  since: number;
}

/** Every service's outline. The store is asked every time, and only the histories that it has changed are read again. */
export class Outlines {
  readonly #entries = new Map<string, Entry>();

  async since(store: Store, since: number): Promise<Outline[]> {
    const all = await store.observations.latestOfEach();
    const remembered = new Set(all.map(({ service }) => service));
    for (const service of this.#entries.keys()) if (!remembered.has(service)) this.#entries.delete(service);

    const outlines: Outline[] = [];
    const pause = timeSlices();
    for (let at = 0; at < all.length; at += SERVICES_PER_READ) {
      // Another reader may use the pause to read the next ones, so they are looked up only after it.
      const outdated: LatestObservation[] = [];
      for (const latest of all.slice(at, at + SERVICES_PER_READ)) {
        const entry = this.#entries.get(latest.service);
        if (!entry || entry.edition !== latest.edition || entry.since > since) outdated.push(latest);
        // A quiet scan extends the latest observation, and makes no new edition.
        else outlines.push(extended(entry.outline, latest.observation ? [latest.observation] : []));
      }
      if (outdated.length === 0) continue;
      for (const entry of await readEntries(store, outdated, since)) {
        this.#entries.set(entry.outline.service, entry);
        outlines.push(entry.outline);
      }
      await pause();
    }
    return outlines;
  }
}

/** Each edition is older than what is read here, so a write in between only causes another read. */
async function readEntries(store: Store, services: readonly LatestObservation[], since: number): Promise<Entry[]> {
  const keys = services.map(({ service }) => service);
  const observations = groupBy(await store.observations.since(since, keys), ({ service }) => service);
  const spans = groupBy(await store.episodes.spansSince(since, keys), ({ service }) => service);
  return services.map(({ service, edition }) => {
    // They share one copy of the key.
    const episodes = (spans.get(service) ?? []).map((span) => ({ ...span, service }));
    const outline = extended({ service, episodes, seen: [], read: [], scanned: [] }, observations.get(service) ?? []);
    return { outline, edition, since };
  });
}

function extended({ service, episodes, seen, read, scanned }: Outline, observations: readonly Observation[]): Outline {
  const good = observations.filter(({ health }) => health !== 'unknown');
  const direct = observations.filter(({ isReconstructed }) => !isReconstructed);
  return {
    service,
    episodes,
    seen: union(seen, observations),
    read: union(read, good),
    scanned: union(scanned, direct),
  };
}

function union(known: readonly Range[], more: readonly Range[]): Range[] {
  const ranges: Range[] = [];
  for (const { from, to } of [...known, ...more].sort((a, b) => a.from - b.from)) {
    const last = ranges.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else ranges.push({ from, to });
  }
  return ranges;
}
