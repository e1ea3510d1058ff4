// One stale read after a repair would report the outage again, so each read is set beside the one before.
import { MINUTE } from '../../../core/time/clock.ts';
import type { ReadCache, Slot } from '../../kit/read/cache.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { platformOf } from '../kinds/index.ts';
import { findLastServed, type LastServed } from './last-served.ts';
import { activeVersion, lastChange, recordedBy } from './versions.ts';

/** For this long after a change, a read may still show what was there before it. */
const STALE_READ_MS = MINUTE;

export interface SeenService {
  live: Service;
  lastServed?: LastServed;
  changeSeenAt: number;
}

export function lastSeen(cache: ReadCache, id: string): Slot<SeenService> {
  return cache.slot(`service ${id}`);
}

/** What was seen before, if this read is older. */
export function newerThan({ cache, clock }: ReadContext, read: Service): SeenService | undefined {
  const before = lastSeen(cache, read.id).get();
  const isRecent = before && clock.now() - before.changeSeenAt < STALE_READ_MS;
  return isRecent && lastChange(read) < lastChange(before.live) ? before : undefined;
}

/** Joins a fresh read with what was seen before. */
export async function noteSeen(
  context: ReadContext,
  read: Service,
  { resources }: ManagedService,
): Promise<SeenService> {
  const newer = newerThan(context, read);
  if (newer) return newer;

  const [slot, now] = [lastSeen(context.cache, read.id), context.clock.now()];
  const before = slot.get();
  const unchanged = before && lastChange(read) === lastChange(before.live) ? before : undefined;
  const settled = unchanged?.lastServed?.isFromEvents ? unchanged.lastServed : undefined;
  const recorded = recordedBy(resources.find(platformOf));
  const lastServed =
    activeVersion(read) === undefined
      ? (settled ?? (await findLastServed(new FastlyClient(context.http), read, recorded)))
      : undefined;
  const seen = { live: read, lastServed, changeSeenAt: unchanged?.changeSeenAt ?? now };
  slot.set(seen);
  return seen;
}
