// What has changed in unmanaged contents since they were last noted, and how much of that is kept.

import { z } from 'zod';
import { compareResource } from '../../core/diff/compare-resource.ts';
import type { Difference } from '../../core/diff/difference.ts';
import type { Container, ContentsReading } from '../../core/episode/contents.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import { type Mask, maskPaths } from '../../core/secrets/mask.ts';
import { capitalised, count } from '../../core/text/words.ts';
import { DAY, HOUR, MINUTE } from '../../core/time/clock.ts';
import { type Group, isGroup, Value } from '../../core/value/value.ts';

/** In characters of JSON: of one container's contents, and of one event's differences. */
const LARGEST_KEPT = 256_000;
const LARGEST_TOLD = 64_000;
const MOST_TOLD = 20;

/** This many events in a day come as they happen. Each further one doubles the pause after it. */
const UNHURRIED_EVENTS = 10;
const LONGEST_PAUSE_MS = 2 * HOUR;

/** The contents as they were last noted. There is one for each container. */
export const Noted = z.object({
  at: z.number(),
  digest: z.string(),
  fields: z.custom<Group>((value) => isGroup(Value.safeParse(value).data)).optional(),
  /** When its events of the last day were recorded. */
  toldAt: z.array(z.number()),
});
export type Noted = z.infer<typeof Noted>;

/** What a program writes to all day gets about 20 events a day, each with all that changed since the one before. */
export function isPaused({ toldAt }: Noted, now: number): boolean {
  const [last = 0, surplus] = [toldAt.at(-1), toldAt.length - UNHURRIED_EVENTS];
  return surplus > 0 && now >= last && now < last + Math.min(LONGEST_PAUSE_MS, MINUTE * 2 ** surplus);
}

/** The first reading is no change: nothing is known of the time before it. */
export function noteReading(
  container: Container,
  before: Noted | undefined,
  reading: ContentsReading,
  { now, mask }: { now: number; mask: Mask },
): { noted: Noted; event?: ServiceEvent } {
  const { key, label, owner, table } = container;
  const masked = reading.fields && maskPaths(reading.fields, owner.secretPaths, mask);
  const fields = masked && sizeOf(masked) <= LARGEST_KEPT ? masked : undefined;
  const toldAt = (before?.toldAt ?? []).filter((at) => at <= now && now - at < DAY);
  const noted = { at: now, digest: reading.digest, fields, toldAt };
  if (!before) return { noted };
  const earlier = before.fields && maskPaths(before.fields, owner.secretPaths, mask);
  const all = earlier && fields && compareResource(table, { ...owner, fields: earlier }, fields, mask).differences;
  if (all ? all.length === 0 : before.digest === reading.digest) return { noted };

  const differences = firstOf(all ?? []);
  const { changedAt = 0 } = reading;
  const isDated = changedAt > before.at && changedAt <= now;
  const cut = all && differences.length < all.length && `: ${count(all.length, 'edit')}, ${differences.length} kept`;
  const event: ServiceEvent = {
    id: `contents ${key} ${now}`,
    at: isDated ? changedAt : now,
    kind: 'contents',
    summary: `${capitalised(label)} was ${isDated ? 'changed' : 'found changed'}${cut || ''}`,
    resource: key,
    ...(cut && { isPartial: true }),
    changes:
      differences.length > 0
        ? [{ resource: owner.key, address: owner.address, container: label, differences }]
        : undefined,
  };
  return { noted: { ...noted, toldAt: [...toldAt, now] }, event };
}

/** A value that was edited says more than one of many that came or went. None is a problem. */
function firstOf(differences: readonly Difference[]): Difference[] {
  let size = 0;
  return differences
    .toSorted((a, b) => Number(b.kind === 'changed') - Number(a.kind === 'changed'))
    .slice(0, MOST_TOLD)
    .filter((difference) => {
      size += sizeOf(difference);
      return size <= LARGEST_TOLD;
    })
    .map((difference) => ({ ...difference, severity: 'info' }));
}

function sizeOf(value: object): number {
  return JSON.stringify(value).length;
}
