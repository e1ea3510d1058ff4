// What a move changes, in the masked form that is shown, stored and undone.

import { compare } from '../../../core/diff/compare.ts';
import type { Change } from '../../../core/repair/change.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import { type Group, isGroup, isSecret, keysAt, type Path, type Value, valueAt } from '../../../core/value/value.ts';
import { withChanges } from '../../kit/repair/edits.ts';
import { SHAPES } from '../fields/layouts.ts';
import type { Part } from '../profile.ts';
import { changesBetween, type Edit } from './edits.ts';
import type { Move } from './planner.ts';
import type { SettledProfile } from './settled.ts';

/** Paths start at the object. An empty one stands for all of it, which is created or deleted. */
export function changesIn(
  { id, from, to }: Move,
  { declared, mask }: Pick<SettledProfile, 'declared' | 'mask'>,
): Change[] {
  const owner = declared.get(id.key)?.owner;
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
