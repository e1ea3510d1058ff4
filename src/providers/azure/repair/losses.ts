// What a change destroys for good. A repair says it beforehand, and its undo is refused in the same words.

import { unique } from '../../../core/collections.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import type { Change } from '../../../core/repair/change.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { quotedList } from '../../../core/text/words.ts';
import { isGroup, isWithin, keysAt, type Path, type Value } from '../../../core/value/value.ts';
import { apiVersionOf } from '../api/versions.ts';
import { NEWER, UNREAD } from '../fields/unread.ts';
import { type ArmId, type Kind, titleOf } from '../ids.ts';
import type { StateAndLive } from '../read/live.ts';
import { isRemoval } from './edits.ts';

const GOES_WITH_IT: Partial<Record<Kind, string>> = {
  'custom-domain':
    'its validation and its certificate go with it. To serve it again, create it and validate it anew; a certificate can take an hour',
  endpoint: 'a new endpoint may get another host name. To serve it again, create it and change the DNS records',
};

/** `unmodelled` is from `unmodelledLost`, at the time of the repair. */
export function lossesIn(
  id: ArmId,
  changes: readonly Change[],
  unmodelled: readonly string[],
  { declared }: StateAndLive,
): string[] {
  const losses = changes.flatMap(({ path, from, to }) => {
    const companion = path.length === 0 && to === undefined && GOES_WITH_IT[id.kind];
    if (companion) return `Deleting ${titleOf(id)} cannot be undone: ${companion}.`;
    const lost = `The earlier value of ${placeOf(id, path)} cannot be put back`;
    if (hasUnmapped(from)) return `${lost}: it has actions or conditions that Driftline cannot write.`;
    const isInState = (digest: string): boolean =>
      declared.all.some(({ fields }) => digestsIn(fields).includes(digest));
    return digestsIn(from).every(isInState)
      ? []
      : `${lost}: it holds a secret that no state has, and Driftline keeps none.`;
  });
  const removed = `What is removed from ${titleOf(id)} cannot be put back: Driftline has no field for ${quotedList(unmodelled)}.`;
  return unmodelled.length > 0 ? [...losses, removed] : losses;
}

/** The properties that go with what the changes remove, and that no field records. */
export function unmodelledLost(id: ArmId, changes: readonly Change[], { live }: StateAndLive): string[] {
  // Namesakes are numbered only in normal form, so any of them may be the one.
  const removed = changes.filter(isRemoval).map(({ path }) => path.map((key) => key.replace(/#\d+$/, '')));
  const lost = live.parts.get(id)?.unmodelled?.filter(({ holder }) => removed.some((path) => isWithin(holder, path)));
  return unique(lost?.map(({ property }) => property) ?? []);
}

/** A PUT replaces the whole object, so it takes an answer that shows all of it. */
export function whyUnsafeToWrite(id: ArmId, { declared, live }: StateAndLive): string | undefined {
  const part = live.parts.get(id);
  if (!part || part.fault) return part?.fault;
  const unseen = keysAt(declared.get(id)?.fields, NEWER).filter(
    (name) => !part.unmodelled?.some(({ property }) => property === name),
  );
  if (unseen.length === 0) return undefined;
  return `State sets ${quotedList(unseen)} on ${titleOf(id)}. API version ${apiVersionOf(id.kind)} does not show that, so a write could erase it. Use an apply.`;
}

/** Whether it names, at any depth, something that the tables have no field for. */
export function hasUnmapped(value: Value | undefined): boolean {
  if (!isGroup(value)) return false;
  const isNamed = ['unmapped_actions', 'unmapped_conditions', UNREAD, NEWER].some(
    (name) => keysAt(value, name).length > 0,
  );
  return isNamed || Object.values(value.entries).some(hasUnmapped);
}

/** `weight of origin “east”`. */
export function placeOf(id: ArmId, path: Path): string {
  return path.length > 0 ? `${formatPath(path)} of ${titleOf(id)}` : titleOf(id);
}
