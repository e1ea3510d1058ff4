import type { ServiceEvent } from '../../core/episode/event.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import type { Range } from '../../core/time/clock.ts';
import type { Provider } from '../../providers/provider.ts';
import { hashOf, stateChanges, stateEvent } from './state-changes.ts';
import type { StateInterval } from './state-intervals.ts';

/** The applies in a gap, and whether they are all that there were. */
export function appliesIn(
  gap: Range,
  stateIntervals: readonly StateInterval[],
  provider: Provider,
  mask: Mask,
): { events: ServiceEvent[]; isWhole: boolean } {
  const first = stateIntervals.findLastIndex(({ at }) => at <= gap.from);
  const during = stateIntervals.slice(Math.max(0, first)).filter(({ at }) => at <= gap.to);
  const events = during.flatMap(({ at, resources }, index) => {
    const before = during[index - 1]?.resources;
    if (!before || !resources) return [];
    const changes = stateChanges(before, resources, provider, mask);
    return changes.length > 0
      ? [{ ...stateEvent('apply', at, hashOf(resources), changes), isReconstructed: true }]
      : [];
  });
  return { events, isWhole: first >= 0 && during.every(({ resources }) => resources) };
}
