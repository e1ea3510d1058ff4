import type { ServiceView } from '../../../../api/views.ts';
import type { Observation } from '../../../../core/episode/episode.ts';
import { isAwaitingScan } from '../../../../core/episode/seen-at.ts';
import { gapsIn } from '../../../../core/time/ranges.ts';
import { mergeSpans, overlaps, type Span } from '../../../lib/spans.ts';
import { isGood, observedIn } from './bands.ts';

export interface HealthRow extends Observation {
  /** Its start can be opened and compared, which that of a gap cannot. */
  hasMoment: boolean;
  isOpen: boolean;
  /** It began before the range, perhaps earlier than `from`. */
  mayBeOlder: boolean;
}

/** The stretches of one health and version that touch the range, each to its real end. Newest first. */
export function healthRowsIn(view: ServiceView, range: Span): HealthRow[] {
  const known = observedIn(view).filter((one) => isGood(one) || one.served || isAwaitingScan(one));
  const gaps = gapsIn({ from: range.from, to: view.now }, known).map(
    (gap): Observation => ({ ...gap, health: 'unknown' }),
  );
  const stretches = mergeSpans(
    [...known, ...gaps].sort((a, b) => a.from - b.from || a.to - b.to),
    (a, b) => a.health === b.health && a.served === b.served && a.isReconstructed === b.isReconstructed,
  );
  return stretches
    .filter((stretch) => overlaps(stretch, range))
    .map((stretch) => ({
      ...stretch,
      hasMoment: isGood(stretch) || stretch.served !== undefined,
      isOpen: stretch.to >= view.now,
      mayBeOlder: stretch.from <= view.from,
    }))
    .reverse();
}
