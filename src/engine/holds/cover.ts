// Keeps each episode's `hold` true to the holds in force, and ends a hold once what it pinned has moved.

import { serviceKey } from '../../core/diff/report.ts';
import { type Episode, liveValueOf } from '../../core/episode/episode.ts';
import type { Hold, HoldEnding } from '../../core/episode/hold.ts';
import { covers, type NamedService } from '../../core/episode/holding.ts';
import { type Mask, maskValue } from '../../core/secrets/mask.ts';
import { canonicalJson, contentHash } from '../../core/value/json.ts';
import type { Store } from '../../store/store.ts';

const ENDINGS: Record<HoldEnding, string> = {
  expired: 'Its time was up.',
  changed: 'A held value changed.',
  resolved: 'Nothing that it held is open any more.',
  released: 'It was released.',
};

/** Answers with a service's episodes, each marked with the hold that covers it now. */
export async function applyHolds(
  store: Store,
  service: NamedService,
  episodes: readonly Episode[],
  { now, mask }: { now: number; mask: Mask },
): Promise<Episode[]> {
  await followPins(store, serviceKey(service), episodes, { now, mask });
  const inForce = (await store.holds.inForce()).filter(({ until }) => until === 'change' || until > now);
  return episodes.map((episode) =>
    episode.endedAt === undefined
      ? { ...episode, hold: inForce.find((hold) => covers(hold, service, episode))?.id }
      : episode,
  );
}

/** Given all of a service's open episodes. What has ended is no longer pinned, so that its return is news. */
export async function followPins(
  store: Store,
  service: string,
  episodes: readonly Episode[],
  { now, mask }: { now: number; mask: Mask },
): Promise<void> {
  const open = new Map(episodes.filter(({ endedAt }) => endedAt === undefined).map((one) => [one.subject, one]));
  for (const hold of await store.holds.inForce()) {
    if (!hold.pins) continue;
    const pins = hold.pins.filter((pin) => pin.service !== service || open.has(pin.subject));
    const hasChanged = pins.some((pin) => {
      const episode = pin.service === service && open.get(pin.subject);
      return episode && pinHash(episode, mask) !== pin.hash;
    });
    if (hasChanged || pins.length === 0) await endHold(store, hold, hasChanged ? 'changed' : 'resolved', { now });
    else if (pins.length < hold.pins.length) await store.holds.save({ ...hold, pins });
  }
}

/** Pins a service's open episodes as they are stored now. Masking a value is no change to it. */
export async function pinAnew(store: Store, service: string, mask: Mask): Promise<void> {
  const open = await store.episodes.open(service);
  for (const hold of await store.holds.inForce()) {
    const pins = hold.pins?.map((pin) => {
      const episode = pin.service === service && open.find(({ subject }) => subject === pin.subject);
      return episode ? { ...pin, hash: pinHash(episode, mask) } : pin;
    });
    if (pins) await store.holds.save({ ...hold, pins });
  }
}

/** Keyed, since the value may turn out to be a secret, and the same however much of it is masked. */
export function pinHash(episode: Episode, mask: Mask): string {
  const { problem } = episode;
  const value = problem.type === 'finding' ? problem.title : liveValueOf(episode);
  return contentHash(mask(canonicalJson(value === undefined ? null : maskValue(value, [[]], mask))));
}

export async function endHold(
  store: Store,
  hold: Hold,
  ending: HoldEnding,
  { now, actor = 'Driftline', reason }: { now: number; actor?: string; reason?: string },
): Promise<Hold> {
  const ended = { ...hold, endedAt: now, ending };
  await store.holds.save(ended);
  const action = ending === 'released' ? 'hold.released' : 'hold.ended';
  for (const service of hold.services ?? [hold.service])
    await store.audit.append({
      at: now,
      actor,
      action,
      service,
      summary: `${hold.summary}. ${ENDINGS[ending]}`,
      reason,
    });
  return ended;
}
