// An observation lasts until the scan that finds something else, but the records say when it stopped being true.

import { groupBy } from '../collections.ts';
import type { Range } from '../time/clock.ts';
import { shared } from '../time/ranges.ts';
import { CLOCK_SLACK_MS, isAboutVersions, servedAfter } from './cause.ts';
import type { Observation } from './episode.ts';
import type { ServiceEvent } from './event.ts';

type Unscanned = Range & Pick<Observation, 'served'>;

/**
 * One service's observations, made unknown from each recorded change until the scan that saw it or the change that
 * undid it. Both lists are oldest first. Scans are at most `longestGapMs` apart.
 */
export function withUnscanned(
  observations: readonly Observation[],
  events: readonly ServiceEvent[],
  longestGapMs: number,
): Observation[] {
  let first = 0;
  return observations.flatMap((observation, index) => {
    if (observation.isReconstructed) return observation;
    while ((events[first]?.at ?? Number.POSITIVE_INFINITY) < observation.from - longestGapMs) first++;
    let end = first;
    while ((events[end]?.at ?? Number.POSITIVE_INFINITY) <= observation.to) end++;
    const near = events.slice(first, end);
    const following = observations[index + 1];
    const next = following?.from === observation.to && !following.isReconstructed ? following : undefined;
    return [
      ...afterEdits(observation, next, near, longestGapMs),
      ...otherVersions(observation, next, near.filter(isAboutVersions), longestGapMs),
    ].reduce(cutOut, [observation]);
  });
}

/** Records can be incomplete, so they overrule a scan only where they, or the next scan, say how the version ended. */
function otherVersions(
  observation: Observation,
  next: Observation | undefined,
  switches: readonly ServiceEvent[],
  longestGapMs: number,
): Unscanned[] {
  return switches.flatMap((event, index) => {
    const [served, replacedAt] = [servedAfter(event), switches[index + 1]?.at];
    const isLater = event.at > observation.from;
    const hasEnded =
      replacedAt === undefined
        ? next && (next.served === served || (isLater && observation.to - event.at <= longestGapMs))
        : isLater || replacedAt > observation.from + CLOCK_SLACK_MS;
    // A scan keeps its own instant, even if the change came while it was being stored.
    const from = Math.max(event.at, observation.from + 1);
    return hasEnded && served !== observation.served ? { from, to: replacedAt ?? observation.to, served } : [];
  });
}

/** The records do not say what an edit wrote. One that the next scan found nothing of, and that nothing undid, is harmless. */
function afterEdits(
  observation: Observation,
  next: Observation | undefined,
  events: readonly ServiceEvent[],
  longestGapMs: number,
): Unscanned[] {
  if (observation.health === 'unknown') return [];
  const applies = events.filter(({ kind }) => kind === 'apply').map(({ at, seenAt = at }) => seenAt);
  const scans = next ? [...applies, next.from] : applies;
  const edits = events.filter(({ kind, at }) => kind === 'edit' && at > observation.from);
  return [...groupBy(edits, ({ resource = '' }) => resource).values()].flatMap((own) =>
    own.flatMap(({ at }, index) => {
      const ends = [scans.find((scan) => scan >= at), own[index + 1]?.at];
      const to = ends.find((end) => end !== undefined && end - at <= longestGapMs);
      return to === undefined ? [] : { from: at, to, served: observation.served };
    }),
  );
}

function cutOut(observations: Observation[], unscanned: Unscanned): Observation[] {
  return observations.flatMap((observation) => {
    const during = shared(observation, unscanned);
    if (!during) return observation;
    const { served } = unscanned;
    return spliced(observation, { ...during, served, health: 'unknown', isReconstructed: true, isBetweenScans: true });
  });
}

/** `inner`, and what it leaves of `outer` on either side. */
export function spliced(outer: Observation, inner: Observation): Observation[] {
  return [{ ...outer, to: inner.from }, inner, { ...outer, from: inner.to }].filter(({ from, to }) => from < to);
}
