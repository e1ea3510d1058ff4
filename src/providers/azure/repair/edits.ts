import { groupBy, unique } from '../../../core/collections.ts';
import { compare } from '../../../core/diff/compare.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import {
  type Group,
  isBlank,
  isGroup,
  isSameValue,
  isSecret,
  isSet,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { SHAPES } from '../fields/layouts.ts';
import type { ArmId } from '../ids.ts';
import type { Part, Profile } from '../profile.ts';
import { EditableProfile } from '../profile.ts';
import type { StateAndLive } from '../read/live.ts';
import type { Move } from './planner.ts';
import type { SettledProfile } from './settled.ts';

/** Sets the value at a path, or removes it. A set's member is its own value. */
export type Edit = Pick<Change, 'path' | 'to'>;

/** An edit of one object in a profile. With an empty path it creates or deletes that object. */
export interface PartEdit extends Edit {
  id: ArmId;
}

/** The live profile with all of the edits. What they create has the layout that state has it in. */
export function targetOf({ live, declared }: StateAndLive, edits: readonly PartEdit[]): Profile {
  const target = new EditableProfile<Part>(live.parts.all);
  for (const own of groupBy(edits, ({ id }) => id.key).values()) {
    const part = target.get(own[0]?.id) ?? declared.get(own[0]?.id);
    if (!part) continue;
    if (own.some(({ path, to }) => path.length === 0 && to === undefined)) target.delete(part.id);
    else target.set(edited(part, own));
  }
  return target;
}

export function edited({ id, layout, fields }: Part, edits: readonly Edit[]): Part {
  return { id, layout, fields: withChanges(fields, edits) };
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

/** Masked, as they are shown, stored and undone. An empty path stands for the object, which is created or deleted. */
export function changesIn(
  { id, from, to }: Move,
  { declared, mask }: Pick<SettledProfile, 'declared' | 'mask'>,
): Change[] {
  const owner = declared.get(id)?.owner;
  const masked = (part?: Part): Group | undefined => part && maskPaths(part.fields, owner?.secretPaths ?? [], mask);
  return changesBetween(masked(from), masked(to)).map((change) => ({ resource: owner?.key, ...change }));
}

/** Whether the edits would change nothing, judged as drift is. Where they have a digest, digests are compared. */
export function areInForce(edits: readonly Edit[], { layout, fields }: Omit<Part, 'id'>, mask: Mask): boolean {
  const secrets = edits.flatMap(({ path, to }) => secretPathsIn(to, path));
  const masked = (side: Group): Group => maskPaths(side, secrets, mask);
  return compare(SHAPES[layout].fields, masked(withChanges(fields, edits)), masked(fields)).differences.length === 0;
}

function secretPathsIn(value: Value | undefined, path: Path): Path[] {
  if (isSecret(value)) return [path];
  return isGroup(value) ? keysAt(value).flatMap((key) => secretPathsIn(valueAt(value, key), [...path, key])) : [];
}
