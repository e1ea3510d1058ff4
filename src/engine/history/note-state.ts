import { serviceKey } from '../../core/diff/keys.ts';
import { overlaps } from '../../core/episode/changes.ts';
import type { ResourceChange } from '../../core/episode/event.ts';
import { keyCheckOf, type Mask } from '../../core/secrets/mask.ts';
import type { Store } from '../../store/store.ts';
import type { State } from '../states/state-set.ts';
import type { Target } from '../targets/targets.ts';
import { hashOf, stateChanges, stateEvent } from './state-changes.ts';

export interface StateNote {
  hash: string;
  /** State has held the same for the service at least since then. */
  since: number;
  /** It has just been found to have moved while Driftline was stopped. */
  wasMissed?: boolean;
}

/** Remembers what state holds for a service that was scanned at `checkedAt`, with an event if that has changed. */
export async function noteState(
  store: Store,
  target: Target,
  states: readonly State[],
  checkedAt: number,
  mask: Mask,
): Promise<StateNote> {
  const key = serviceKey(target);
  const keyCheck = keyCheckOf(mask);
  const hash = hashOf(target.resources);
  const before = await store.cursors.state(key);
  if (before?.hash === hash) return { hash, since: before.since };

  // What cannot be read now is taken to be as it was.
  const resources = target.resources.flatMap((resource) => {
    if (!resource.fault) return [resource];
    const known = before?.resources.find((one) => one.key === resource.key);
    return known ? [{ ...resource, fields: known.fields }] : [];
  });
  if (resources.length === 0) return { hash, since: checkedAt };
  const writtenAt = Math.min(checkedAt, Math.max(...states.map(({ modifiedAt = checkedAt }) => modifiedAt)));
  const isComparable = before?.keyCheck === keyCheck;
  const changes = isComparable ? stateChanges(before.resources, resources, target.connection.provider, mask) : [];
  const wasMissed = changes.length > 0 && !(await store.observations.at(key, checkedAt - 1));
  const isDated = !before || (wasMissed && writtenAt > before.since && !(await store.observations.at(key, writtenAt)));
  const since = isDated ? writtenAt : checkedAt;

  if (changes.length > 0) {
    const kind = (await isAllAbsorbed(store, key, changes, checkedAt)) ? 'refresh' : 'apply';
    const event = stateEvent(kind, since, hash, changes);
    // A scan is dated when it began to read, and its observation when it was stored.
    const seenAt = Math.max(checkedAt, (await store.observations.since(checkedAt, key)).at(-1)?.from ?? 0);
    await store.events.save(key, [wasMissed ? { ...event, isReconstructed: true } : { ...event, seenAt }]);
  }
  const recorded = resources.map(({ key, address, fields }) => ({ key, address, fields }));
  await store.cursors.saveState(key, { hash, since, keyCheck, resources: recorded });
  return { hash, since, wasMissed };
}

async function isAllAbsorbed(
  store: Store,
  key: string,
  changes: ResourceChange[],
  checkedAt: number,
): Promise<boolean> {
  const absorbed = (await store.episodes.open(key)).filter(({ absorbedAt = 0 }) => absorbedAt >= checkedAt);
  return changes.every(({ resource, differences }) =>
    differences.every(({ path }) =>
      absorbed.some((episode) => episode.resource === resource && overlaps(episode.problem.path, path)),
    ),
  );
}
