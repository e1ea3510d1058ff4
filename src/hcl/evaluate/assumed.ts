// Values that rest on the default of a root variable, which `-var`, `TF_VAR_` or a workspace overrides unseen.
import { oncePerObject } from '../../core/collections.ts';
import type { Traced } from './traced.ts';

/** Of a collection, it says whether that is the right one. Its elements answer for themselves too. */
export function isAssumed(value: Traced): boolean {
  if (value.isAssumed) return true;
  return (value.origin.kind !== 'written' || value.insteadOf !== undefined) && hasAssumedInput(value);
}

const hasAssumedInput = oncePerObject(({ kind, origin, insteadOf = [] }: Traced): boolean => {
  if (insteadOf.some((unset) => 'object' in unset && isAssumed(unset.object))) return true;
  if (origin.kind === 'template') return origin.pieces.some(({ value }) => value && isAssumed(value));
  if (origin.kind === 'blocks') return origin.dynamics.some(({ collection }) => isAssumed(collection));
  return origin.kind === 'computed' && origin.from.some(kind === 'scalar' ? hasAssumedPart : isAssumed);
});

const hasAssumedPart: (value: Traced) => boolean = oncePerObject((value: Traced) => {
  const parts = value.kind === 'list' ? value.items : value.kind === 'map' ? [...value.entries.values()] : [];
  return isAssumed(value) || parts.some(hasAssumedPart);
});

/** One copy for each value, since what is worked out from a value is kept by its identity. */
export const assumed = oncePerObject((value: Traced): Traced => ({ ...value, isAssumed: true }));

/** A value that is only passed on keeps its origin, which does not tell what it was chosen by. */
export function chosenBy(deciding: readonly Traced[], value: Traced): Traced {
  return !value.isAssumed && deciding.some(isAssumed) ? assumed(value) : value;
}
