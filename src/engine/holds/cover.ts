// Keeps each episode's `hold` true to the holds in force, and ends a hold once what it pinned has moved.
import { type Episode, liveValueOf } from '../../core/episode.ts';
import type { Hold, HoldEnding } from '../../core/hold.ts';
import { covers, type NamedService } from '../../core/holding.ts';
import { canonicalJson, contentHash } from '../../core/json.ts';
import type { Mask } from '../../core/mask.ts';
import { serviceKey } from '../../core/report.ts';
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
  if (episodes.length === 0) return [];
  const inForce: Hold[] = [];
  for (const hold of await store.holds.inForce()) {
    const ending = hold.pins ? endingOfPinned(hold.pins, serviceKey(service), episodes, mask) : undefined;
    const pins = hold.pins?.filter(
      ({ subject }) => !episodes.some((episode) => episode.subject === subject && episode.endedAt !== undefined),
    );
    if (ending) await endHold(store, hold, ending, { now });
    else if (hold.until === 'change' || hold.until > now) inForce.push({ ...hold, pins });
    // What has ended is no longer pinned, so that its return is news.
    if (!ending && pins?.length !== hold.pins?.length) await store.holds.save({ ...hold, pins });
  }
  return episodes.map((episode) =>
    episode.endedAt === undefined
      ? { ...episode, hold: inForce.find((hold) => covers(hold, service, episode))?.id }
      : episode,
  );
}

/** Keyed, since the value may turn out to be a secret. */
export function pinHash(episode: Episode, mask: Mask): string {
  const { problem } = episode;
  return contentHash(mask(canonicalJson(problem.type === 'finding' ? problem.title : (liveValueOf(episode) ?? null))));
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

function endingOfPinned(
  pins: NonNullable<Hold['pins']>,
  service: string,
  episodes: readonly Episode[],
  mask: Mask,
): HoldEnding | undefined {
  const pinned = pins.map((pin) => ({
    ...pin,
    episode: pin.service === service ? episodes.find(({ subject }) => subject === pin.subject) : undefined,
  }));
  if (pinned.every(({ episode }) => episode?.endedAt !== undefined)) return 'resolved';
  const hasChanged = pinned.some(
    ({ episode, hash }) => episode && episode.endedAt === undefined && pinHash(episode, mask) !== hash,
  );
  return hasChanged ? 'changed' : undefined;
}
