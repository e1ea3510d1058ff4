import { unique } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import {
  type Group,
  group,
  isBlank,
  isGroup,
  isSameValue,
  isSet,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import type { Part, Profile } from '../profile.ts';

/** Sets the value at a path, or removes it. A set's member is its own value. */
export type Edit = Pick<Change, 'path' | 'to'>;

export function edited(fields: Group, edits: readonly Edit[]): Group {
  const result = edits.reduce<Value | undefined>((value, { path, to }) => withValue(value, path, to), fields);
  return isGroup(result) ? result : group([]);
}

function withValue(root: Value | undefined, [key, ...rest]: Path, to: Value | undefined): Value | undefined {
  if (key === undefined) return to;
  if (isSet(root)) {
    const others = root.members.filter((member) => member !== key);
    return { kind: 'set', members: to === undefined ? others : [...others, key].sort() };
  }
  const entries = new Map(isGroup(root) ? Object.entries(root.entries) : []);
  const inner = withValue(entries.get(key), rest, to);
  if (inner === undefined) entries.delete(key);
  else entries.set(key, inner);
  return group(entries);
}

/** A copy of the profile with one part edited. */
export function withEdits(profile: Profile, key: string, ...edits: Edit[]): Profile {
  const part = profile.get(key);
  return part ? withPart(profile, { ...part, fields: edited(part.fields, edits) }) : profile;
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

/** Whether any of it is a digest, or could not be read. */
export function isMasked(value: Value | undefined): boolean {
  if (isGroup(value)) return Object.values(value.entries).some(isMasked);
  return typeof value === 'object' && !isSet(value);
}
