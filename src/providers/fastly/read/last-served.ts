import { fallBackOn } from '../../../core/failure.ts';
import type { FastlyClient } from '../api/client.ts';
import type { Event, Service, Version } from '../api/schemas.ts';
import { isStaged, lastChangedFirst, lockedVersions, type RecordedVersions } from './versions.ts';

/** What a service that is off was serving before. */
export interface LastServed {
  version: number;
  /** False when it was inferred from timestamps. */
  isFromEvents: boolean;
  stoppedAt?: number;
  stoppedBy?: string;
}

/** Events can lag behind the version list, so one that is older than this must be an earlier deactivation. */
export const EVENT_LAG_MS = 5000;

/** From events, else the most recently updated locked version. A draft is never the answer. */
export async function findLastServed(
  client: FastlyClient,
  service: Service,
  recorded: RecordedVersions,
): Promise<LastServed | undefined> {
  const locked = lockedVersions(service);
  if (locked.length === 0) return undefined;

  // Events need a role that the token may lack, and the outage must be shown all the same.
  const events = await client.events(service.id, 'version.deactivate').catch(fallBackOn([]));
  const event = events.find((one) => !isForStaging(one));
  const named = event && locked.find(({ number }) => number === versionIn(event));
  const newest = likelyLastServed(service, recorded);

  if (event && named && !(await wasActivatedSince(client, service, event, newest?.updated_at ?? 0))) {
    const stoppedBy = await authorOf(event, client);
    return { version: named.number, isFromEvents: true, stoppedAt: event.created_at || undefined, stoppedBy };
  }
  return event ? guessFrom(newest) : lastServedByTimestamps(service, recorded);
}

/** A version can be locked without ever serving, so where state knows of none that did, only an event proves it. */
export function lastServedByTimestamps(service: Service, recorded: RecordedVersions): LastServed | undefined {
  const isDoubtful = recorded.isKnown && !recorded.activates && recorded.active === undefined;
  return isDoubtful ? undefined : guessFrom(likelyLastServed(service, recorded));
}

function guessFrom(version: Version | undefined): LastServed | undefined {
  return version && { version: version.number, isFromEvents: false, stoppedAt: version.updated_at || undefined };
}

/** Locking or staging also updates a version, and the pending one has not served unless an event says so. */
export function likelyLastServed(service: Service, recorded: RecordedVersions): Version | undefined {
  const locked = lastChangedFirst(service);
  return (
    locked.find((version) => !isStaged(version) && version.number !== recorded.pending) ??
    locked.find(({ number }) => number === recorded.active)
  );
}

async function authorOf({ admin, user_id }: Event, client: FastlyClient): Promise<string | undefined> {
  if (admin) return 'Fastly';
  return user_id ? client.userName(user_id).catch(fallBackOn(undefined)) : undefined;
}

async function wasActivatedSince(
  client: FastlyClient,
  service: Service,
  event: Event,
  lastUpdate: number,
): Promise<boolean> {
  if (lastUpdate <= event.created_at + EVENT_LAG_MS) return false;
  const activations = await client.events(service.id, 'version.activate').catch(fallBackOn(undefined));
  return !activations || activations.some((one) => one.created_at > event.created_at && !isForStaging(one));
}

/** An event names its version only in its description. */
export function versionIn({ description }: Event): number | undefined {
  return Number(/\bversion\W*(\d+)/i.exec(description)?.[1]) || undefined;
}

export function isForStaging({ description }: Event): boolean {
  return /staging/i.test(description);
}
