// The elements of a list on both sides of a change.
import type { RuleResult } from '../../../core/review/hazard.ts';
import { checkSafeguards, type Guarded, type Safeguard } from '../../../core/review/safeguard.ts';
import { isSameValue, keysAt, type Value, valueAt } from '../../../core/value/value.ts';

export interface Pair {
  at: [list: string, name: string];
  before: Value | undefined;
  /** Undefined for one that is gone. */
  after: Value | undefined;
}

/** An element that is gone was only renamed if a new one has the same `identity`. */
export function pairsIn({ before: was, after: becomes }: Guarded, list: string, identity?: string): Pair[] {
  const added = keysAt(becomes, list)
    .filter((name) => !valueAt(was, list, name))
    .map((name) => valueAt(becomes, list, name));
  return keysAt(was, list).map((name) => {
    const before = valueAt(was, list, name);
    const isSame = (other: Value | undefined): boolean =>
      identity !== undefined && isSameValue(valueAt(before, identity), valueAt(other, identity));
    return { at: [list, name], before, after: valueAt(becomes, list, name) ?? added.find(isSame) };
  });
}

/** Checks each element that stays. One that goes is for a rule of its own. */
export function checkElements(
  safeguards: readonly Safeguard[],
  owner: Guarded,
  list: string,
  identity?: string,
): RuleResult[] {
  return pairsIn(owner, list, identity).flatMap((pair) =>
    pair.after ? checkSafeguards(safeguards, { ...owner, ...pair }) : [],
  );
}
