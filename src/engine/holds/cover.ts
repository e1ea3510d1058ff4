// Keeps each episode's `hold` true to the holds in force, and ends a hold once what it pinned has moved.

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
  closed: 'Its request was closed without being merged.',
};

/** A service's episodes, each marked with the hold that covers it now. */
export function withHolds(
  holds: readonly Hold[],
  service: NamedService,
  episodes: readonly Episode[],
  now: number,
): Episode[] {
  const inForce = holds.filter((hold) => isInForce(hold, now));
  return episodes.map((episode) =>
    episode.endedAt === undefined
      ? { ...episode, hold: inForce.find((hold) => covers(hold, service, episode))?.id }
      : episode,
  );
}

/** The scan loops end holds, and one that hangs must not keep a hold in force. */
export function isInForce({ until, ending }: Hold, now: number): boolean {
  return !ending && (until === 'change' || until > now);
}

/**
 * The holds, given all of a service's open episodes. What has ended is no longer pinned, so that its return is news.
 * A hold that this leaves alone is the same object.
 */
export function followPins(holds: readonly Hold[], service: string, episodes: readonly Episode[], mask: Mask): Hold[] {
  const open = new Map(episodes.filter(({ endedAt }) => endedAt === undefined).map((one) => [one.subject, one]));
  return holds.map((hold) => {
    if (!hold.pins) return hold;
    const pins = hold.pins.filter((pin) => pin.service !== service || open.has(pin.subject));
    const hasChanged = pins.some((pin) => {
      const episode = pin.service === service && open.get(pin.subject);
      return episode && pinHash(episode, mask) !== pin.hash;
    });
    if (hasChanged || pins.length === 0) return { ...hold, ending: hasChanged ? 'changed' : 'resolved' };
    return pins.length < hold.pins.length ? { ...hold, pins } : hold;
  });
}

/** Stores what `followPins` made of the holds. */
export async function saveHolds(store: Store, before: Hold[], after: Hold[], now: number): Promise<void> {
  for (const hold of after.filter((one, index) => one !== before[index]))
    await (hold.ending ? endHold(store, hold, hold.ending, { now }) : store.holds.save(hold));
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
  const summary = `${hold.summary}. ${ENDINGS[ending]}`;
  for (const service of hold.services ?? [hold.service])
    await store.audit.append({ at: now, actor, action, service, summary, reason });
  return ended;
}
