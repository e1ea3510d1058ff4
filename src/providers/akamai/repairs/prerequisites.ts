import { formatPath } from '../../../core/difference.ts';
import type { Change } from '../tree/diff.ts';
import { needsOf, usersOf } from '../tree/needs.ts';
import { isSamePath, type Mend, treeChangeOf } from './sources.ts';

/** The chosen mends and those that they need. It is an obstacle when one of those is not `available`. */
export function withPrerequisites(
  chosen: readonly Mend[],
  available: readonly Mend[],
): { mends: Mend[]; obstacle?: string } {
  const mends = [...chosen];
  const among = (list: readonly Mend[], { difference }: Change): Mend | undefined =>
    list.find((mend) => isSamePath(mend.difference.path, difference.path));
  // The list grows while it is walked, since a prerequisite may have its own.
  for (const mend of mends) {
    const change = treeChangeOf(mend);
    for (const need of change ? needsOf(change, mend.source.tree().changes) : []) {
      if (among(mends, need.change)) continue;
      const needed = among(available, need.change);
      if (!needed)
        return {
          mends,
          obstacle: `${formatPath(need.change.difference.path)} would have to go back too, since ${need.because}. That is held, ignored or not for this repair to change.`,
        };
      mends.push({ ...needed, neededBecause: need.because });
    }
  }
  // Deleting more than was ticked is left to the operator.
  for (const mend of mends) {
    const change = treeChangeOf(mend);
    const user = change && usersOf(change, mend.source.tree().changes).find((other) => !among(mends, other));
    if (user)
      return {
        mends,
        obstacle: `${formatPath(mend.difference.path)} cannot be removed while ${formatPath(user.difference.path)} uses it.`,
      };
  }
  return { mends };
}
