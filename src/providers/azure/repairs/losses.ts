// What a change destroys for good. A repair says it beforehand, and its undo is refused in the same words.
import type { Change } from '../../../core/change.ts';
import { formatPath } from '../../../core/difference.ts';
import { digestsIn } from '../../../core/secrets.ts';
import { isGroup, keysAt, type Path, type Value } from '../../../core/value.ts';
import { type ArmId, type Kind, titleOf } from '../ids.ts';
import { UNREAD } from '../state/unread.ts';
import type { Situation } from './situation.ts';

const GOES_WITH_IT: Partial<Record<Kind, string>> = {
  'custom-domain':
    'its validation and its certificate go with it. To serve it again, create it and validate it anew; a certificate can take an hour',
  endpoint: 'a new endpoint may get another host name. To serve it again, create it and change the DNS records',
};

export function lossesIn(id: ArmId, changes: readonly Change[], { declared }: Situation): string[] {
  return changes.flatMap(({ path, from, to }) => {
    const companion = path.length === 0 && to === undefined && GOES_WITH_IT[id.kind];
    if (companion) return `Deleting ${titleOf(id)} cannot be undone: ${companion}.`;
    const lost = `The earlier value of ${placeOf(id, path)} cannot be put back`;
    if (hasUnmapped(from)) return `${lost}: it has actions or conditions that Driftline cannot write.`;
    const isInState = (digest: string): boolean =>
      [...declared.values()].some(({ fields }) => digestsIn(fields).includes(digest));
    return digestsIn(from).every(isInState)
      ? []
      : `${lost}: it holds a secret that no state has, and Driftline keeps none.`;
  });
}

/** Whether it names, at any depth, something that the tables have no field for. */
export function hasUnmapped(value: Value | undefined): boolean {
  if (!isGroup(value)) return false;
  const isNamed = ['unmapped_actions', 'unmapped_conditions', UNREAD].some((name) => keysAt(value, name).length > 0);
  return isNamed || Object.values(value.entries).some(hasUnmapped);
}

/** `weight of origin “east”`. */
export function placeOf(id: ArmId, path: Path): string {
  return path.length > 0 ? `${formatPath(path)} of ${titleOf(id)}` : titleOf(id);
}
