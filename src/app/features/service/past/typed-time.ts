import type { ServiceView } from '../../../../api/views.ts';
import { SECOND } from '../../../../core/time/clock.ts';
import { fromDateTimeField, instantsAt } from '../../../lib/format.ts';
import { healthRowsIn } from '../timeline/health-rows.ts';
import { marksOf } from '../timeline/marks.ts';

/** A time as a table shows it, and the moment that it opens. */
type Listed = readonly [shownAt: number, at: number];

/**
 * The moment that a typed time means. Tables drop milliseconds, so the start of that second would lie before its row.
 * `current` is what the field held, and settles which is meant where rows share a second or an hour comes twice.
 */
export function momentTyped(text: string, view: ServiceView, current: number): number {
  const seconds = instantsAt(Date.parse(`${text}Z`));
  const isTyped = (at: number): boolean => seconds.some((second) => isIn(second, at));
  const rows = listedIn(view).filter(([shownAt]) => isTyped(shownAt));
  const meant = rows.map(([, at]) => at);
  if (meant.includes(current) || (meant.length === 0 && isTyped(current))) return current;
  const [nearest] = seconds
    .filter((second) => rows.length === 0 || rows.some(([shownAt]) => isIn(second, shownAt)))
    .sort((a, b) => Math.abs(a - current) - Math.abs(b - current));
  if (nearest === undefined) return fromDateTimeField(text);
  return Math.max(nearest, ...rows.filter(([shownAt]) => isIn(nearest, shownAt)).map(([, at]) => at));
}

function isIn(second: number, at: number): boolean {
  return second <= at && at < second + SECOND;
}

function listedIn(view: ServiceView): Listed[] {
  const edges = view.episodes.flatMap(({ openedAt, endedAt }) => [openedAt, endedAt ?? []].flat());
  return [
    ...edges.map((at): Listed => [at, at]),
    ...marksOf(view).map(({ at, seenAt }): Listed => [at, seenAt]),
    ...healthRowsIn(view, view).map(({ from }): Listed => [from, from]),
  ];
}
