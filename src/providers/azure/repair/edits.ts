import { groupBy, unique } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import {
  isBlank,
  isGroup,
  isSameValue,
  isSet,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import type { StateAndLive } from '../findings/index.ts';
import type { ArmId } from '../ids.ts';
import type { Part, Profile } from '../profile.ts';

/** Sets the value at a path, or removes it. A set's member is its own value. */
export type Edit = Pick<Change, 'path' | 'to'>;

/** An edit of one object in a profile. With an empty path it creates or deletes that object. */
export interface PartEdit extends Edit {
  id: ArmId;
}

/** The live profile with all of the edits. What they create has the layout that state has it in. */
export function targetOf({ live, declared }: StateAndLive, edits: readonly PartEdit[]): Profile {
  const target = new Map<string, Part>(live.parts);
  for (const [key, own] of groupBy(edits, ({ id }) => id.key)) {
    const part = target.get(key) ?? declared.get(key);
    if (!part || own.some(({ path, to }) => path.length === 0 && to === undefined)) target.delete(key);
    else target.set(key, { id: part.id, layout: part.layout, fields: withChanges(part.fields, own) });
  }
  return target;
}

/** A copy of the profile with one part edited. */
export function withEdits(profile: Profile, key: string, ...edits: Edit[]): Profile {
  const part = profile.get(key);
  return part ? withPart(profile, { ...part, fields: withChanges(part.fields, edits) }) : profile;
}

export function withPart(profile: Profile, { id, layout, fields }: Part): Profile {
  return new Map(profile).set(id.key, { id, layout, fields });
}

export function without(profile: Profile, key: string): Profile {
  return new Map([...profile].filter(([other]) => other !== key));
}

/** The smallest edits that turn one value into another. A block that comes or goes is one edit. */
export function changesBetween(from: Value | undefined, to: Value | undefined, path: Path = []): Change[] {
  if (isSameValue(from, to)) return [];
  const isOpen = (isSet(from) && isSet(to)) || (isGroup(from) && isGroup(to) && !isBlank(from) && !isBlank(to));
  if (!isOpen) return [{ path, from, to }];
  return unique([...keysAt(from), ...keysAt(to)]).flatMap((key) =>
    changesBetween(valueAt(from, key), valueAt(to, key), [...path, key]),
  );
}

/** Whether an element, a member or a block goes. */
export function isRemoval({ to }: Edit): boolean {
  return to === undefined || (isGroup(to) && isBlank(to));
}
