// An earlier release took what a failed apply left in state for drift, and would offer to write it to the CDN.

import { groupBy } from '../../core/collections.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { isAlike } from '../../core/diff/unapplied.ts';
import { isAboutState } from '../../core/episode/event.ts';
import { end } from '../../core/episode/tracking.ts';
import { PathIndex } from '../../core/value/path-index.ts';
import type { Store } from '../../store/store.ts';

/** Ends the episodes that opened because state moved and live did not, and marks the values that state still has. */
export async function settleFailedApplies(store: Store, now: number): Promise<void> {
  for (const [service, open] of groupBy(await store.episodes.open(), (episode) => episode.service)) {
    const events = (await store.events.between(service, { from: 0, to: now })).filter(isAboutState);
    const moves = new PathIndex(
      events.flatMap(({ at, changes = [] }) =>
        changes.flatMap(({ resource, differences }) => differences.map((move) => ({ ...move, resource, at }))),
      ),
    );
    const failed = open.flatMap((episode) => {
      const { resource, cameBetween, problem } = episode;
      if (problem.type !== 'difference' || cameBetween?.from === undefined) return [];
      const { type: _, ...difference } = problem;
      const { from, to } = cameBetween;
      const isItsCause = (move: Difference & { resource: string; at: number }): boolean =>
        move.resource === resource &&
        move.path.length === difference.path.length &&
        from < move.at &&
        move.at <= to &&
        isAlike(move.state, difference.live) &&
        isAlike(move.live, difference.state);
      return moves.overlapping(difference.path).some(isItsCause) ? [{ episode, difference }] : [];
    });
    if (failed.length === 0) continue;

    const ended = failed.map(({ episode }) => end(episode, 'retired', now));
    await store.episodes.save(service, ended);
    const unabsorbed = groupBy(
      failed.filter(({ episode }) => episode.absorbedAt === undefined),
      ({ episode }) => episode.resource,
    );
    const stored = await store.services.get(service);
    if (!stored) continue;
    const resources = stored.report.resources.map((resource) => ({
      ...resource,
      unapplied: unabsorbed.get(resource.key)?.map(({ difference }) => difference) ?? resource.unapplied,
    }));
    const report = { ...stored.report, resources };
    await store.services.save({ ...stored, report, snapshot: await store.services.saveSnapshot(report) });
  }
}
